/** Which code a node of the tree stands for, and what its disassembler needs. */
import type { PlacedLine } from '../codegen/listing.ts';
import type { Span } from '../formats/bytes.ts';
import type { Format } from '../formats/signatures.ts';
import {
  bytesOf,
  contains,
  type Content,
  descendants,
  type FileNode,
  type InspectedBytes,
  lengthOf,
  pathTo,
} from './tree.ts';

const READABLE: readonly Format[] = ['spirv', 'ptx', 'wgsl', 'wasm', 'llvm-ir', 'llvm-bc'];

/** The labels of the node that lists bitcode's blocks, and of a function's block. */
export const BLOCKS = 'Blocks';
export const FUNCTION_BLOCK = 'Function';

export type CodeNode = FileNode & { readonly content: Content };

/** Plain data, with no more of the file than the code. */
export interface CodeRequest {
  readonly fileName: string;
  readonly content: Content;
  readonly bytes: Uint8Array;
  /** Of bitcode: where each function's block starts, and all its blocks as lines. */
  readonly functions: readonly number[];
  readonly blocks: readonly PlacedLine[];
}

function isCode(node: FileNode): node is CodeNode {
  return node.content !== undefined && READABLE.includes(node.content.format);
}

/** The code that a node is, holds or lies in. An executable stands for its first image, and not for the host's code. */
export function codeOf(root: FileNode, id: number): CodeNode | undefined {
  const path = pathTo(root, id);
  const image = path.findLast(({ kind }) => kind === 'image');
  const inner = path.slice(image ? path.indexOf(image) : -1).findLast(isCode);
  if (inner && (image || inner.kind === 'host' || inner.kind === 'part')) return inner;
  const below = descendants(image ?? path.at(-1) ?? root, ({ kind }) => kind !== 'properties');
  return below.filter(isCode).find(({ kind }) => kind === 'image') ?? (image ? undefined : path.findLast(isCode));
}

/** Where in its code a node starts. A kernel of an entry table is looked up by its symbol. */
export function placeInCode(node: FileNode, code: CodeNode): Span | undefined {
  const kernels = node.kernel
    ? ownNodes(code).filter(({ kernel, span }) => kernel && contains(code.content.span, span))
    : [];
  // A shader's one entry point has a name of its own.
  const twin = kernels.length === 1 ? kernels[0] : kernels.find(({ kernel }) => kernel?.symbol === node.kernel?.symbol);
  return twin?.span ?? (contains(code.content.span, node.span) ? node.span : undefined);
}

export function codeRequest(file: InspectedBytes, code: CodeNode): CodeRequest {
  const { content } = code;
  const list = content.format === 'llvm-bc' ? ownNodes(code).find(({ label }) => label === BLOCKS) : undefined;
  const blocks = (list?.children ?? []).flatMap((block) => [
    blockLine(block, ''),
    ...block.children.map((inner) => blockLine(inner, '  ')),
  ]);
  return {
    fileName: content.span.space === 0 ? file.root.label : `what is decompressed from ${file.root.label}`,
    content,
    bytes: bytesOf(file, content.span).slice(),
    functions: (list ? descendants(list) : [])
      .filter(({ label }) => label === FUNCTION_BLOCK)
      .map(({ span }) => span.start),
    blocks,
  };
}

function blockLine({ label, span }: FileNode, indent: string): PlacedLine {
  return { text: `; ${indent}${label}: ${lengthOf(span)} bytes`, offset: span.start };
}

/** Without an image's companions, which are code of their own. */
function ownNodes(code: CodeNode): FileNode[] {
  return descendants(code, ({ kind }) => kind !== 'properties');
}

/** The first of the lines that start latest at or before `offset`. */
export function lineAt(lines: readonly PlacedLine[], offset: number): number {
  let best = 0;
  lines.forEach((line, index) => {
    if (line.offset <= offset && line.offset > (lines[best]?.offset ?? 0)) best = index;
  });
  return best;
}
