/** A binary file as a tree of annotated byte ranges. Plain data, so that a worker can send it to the page. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Span } from '../formats/bytes.ts';
import type { Format } from '../formats/signatures.ts';

export type NodeKind =
  | 'file'
  | 'member'
  | 'bundle'
  | 'target'
  | 'host'
  | 'image'
  /** A wrapped image's code, as against its tables. */
  | 'code'
  | 'kernels'
  | 'kernel'
  | 'properties'
  | 'property'
  /** Anything else: a section, a block, a table. */
  | 'part';

export interface Field {
  readonly name: string;
  readonly span: Span;
  readonly value: string;
  readonly meaning: string;
  /** For a pointer, the offset that it leads to, in its own space. */
  readonly pointsTo?: number;
}

/** What a node is extracted and disassembled as. It differs from the node's own bytes when those are compressed. */
export interface Content {
  readonly format: Format;
  readonly span: Span;
  /** Of LLVM bitcode. */
  readonly triple?: string;
}

export interface BuiltFor {
  /** DPC++'s target string, such as `spir64` or `nvptx64`. */
  readonly target: string;
  readonly architecture?: string;
}

export interface KernelNames {
  /** What the code calls it, which in syclpad's images is not always the name that the host uses. */
  readonly symbol: string;
  /** `KernelInfo.key`, in a file of syclpad's. */
  readonly key?: string;
  readonly location?: SourceLocation;
}

/** What a parser may learn of a node after it has made it. */
export interface NodeFacts {
  span: Span;
  /** A few words to follow the label. */
  summary?: string;
  /** What such a thing is for. */
  about?: string;
  content?: Content;
  builtFor?: BuiltFor;
  kernel?: KernelNames;
}

/** A child's bytes need not lie inside its parent's: an image's tables are elsewhere in the file than its code. */
export interface FileNode extends Readonly<NodeFacts> {
  /** Counts from 0, the file itself, in the order of the tree. */
  readonly id: number;
  readonly kind: NodeKind;
  readonly label: string;
  readonly fields: readonly Field[];
  readonly children: readonly FileNode[];
}

export interface Problem {
  /** `damaged-file`, `unknown-file` or `limit`. */
  readonly kind: string;
  readonly message: string;
  readonly at?: Span;
  /** The node that was being read. */
  readonly node: number;
}

export interface Inspection {
  readonly root: FileNode;
  /** The bytes of spaces 1, 2 and so on. Space 0 is the file, which the caller has. */
  readonly decompressed: readonly Uint8Array[];
  /** What stopped a part of the file from being read. The tree holds the rest. */
  readonly problems: readonly Problem[];
  /** What a link would say of a file that it cannot take. */
  readonly linkRefusal?: string;
}

export interface InspectedBytes extends Inspection {
  readonly bytes: Uint8Array;
}

export function bytesOfSpace({ bytes, decompressed }: InspectedBytes, space: number): Uint8Array {
  return decompressed[space - 1] ?? bytes;
}

export function bytesOf(file: InspectedBytes, { space, start, end }: Span): Uint8Array {
  return bytesOfSpace(file, space).subarray(start, end);
}

/** A node and all below it, in the order of the tree, without what lies below a node that `enters` turns down. */
export function descendants(node: FileNode, enters: (node: FileNode) => boolean = () => true): FileNode[] {
  const found: FileNode[] = [];
  const visit = (next: FileNode): void => {
    found.push(next);
    if (enters(next)) next.children.forEach(visit);
  };
  visit(node);
  return found;
}

/** From the root to the node, or to the last node if there is none of that id. */
export function pathTo(root: FileNode, id: number): FileNode[] {
  const child = root.id === id ? undefined : root.children.findLast((candidate) => candidate.id <= id);
  return child ? [root, ...pathTo(child, id)] : [root];
}

export function contains(outer: Span, { space, start }: Pick<Span, 'space' | 'start'>): boolean {
  return outer.space === space && outer.start <= start && start < outer.end;
}

export function lengthOf({ start, end }: Span): number {
  return end - start;
}
