/** The tree and the hex view as text. */
import { FORMATS } from '../formats/signatures.ts';
import { Annotations } from './annotations.ts';
import { targetLabel } from './describe/targets.ts';
import { asciiBytes, hexBytes } from './field-text.ts';
import { kernelLabel } from './kernel-label.ts';
import { bytesOfSpace, type FileNode, type InspectedBytes, lengthOf } from './tree.ts';

const ROW_BYTES = 16;
const LONGEST_SUMMARY = 100;

/** A kernel's short name, where it has one. */
export function titleOf({ kind, label, kernel }: FileNode): string {
  return kind === 'kernel' ? kernelLabel({ name: label, location: kernel?.location }) : label;
}

/** What follows a node's label: its format, what its parser found, and how many it holds. */
export function summaryOf({ kind, content, builtFor, summary, children }: FileNode, parent?: FileNode): string {
  const facts = [
    kind === 'image' && builtFor && parent?.kind !== 'target' && targetLabel(builtFor),
    content && kind !== 'bundle' && FORMATS[content.format].title,
    summary,
    kind === 'kernels' && String(children.length),
  ];
  return facts.filter(Boolean).join(', ');
}

/** Whether a node's children are worth showing before anybody asks. */
export function isOpenAtFirst({ kind, content }: FileNode, parent?: FileNode): boolean {
  // The code's own list of kernels repeats the entry table, but a fatbin's entries are news.
  if (kind === 'code') return content?.format === 'fatbin';
  if (kind === 'image') return parent?.kind !== 'code';
  return kind === 'part' ? content !== undefined && parent?.kind !== 'code' : kind !== 'host' && kind !== 'property';
}

/** One line for each node, after its number. `all` opens every node, and adds its fields. */
export function* printTree(node: FileNode, all: boolean, parent?: FileNode, lead = '', branch = ''): Generator<string> {
  const summary = summaryOf(node, parent);
  const shown = summary.length > LONGEST_SUMMARY ? `${summary.slice(0, LONGEST_SUMMARY)}…` : summary;
  const size = lengthOf(node.span);
  const hasPlace = all || !['kernels', 'kernel', 'properties', 'property'].includes(node.kind);
  const place = hasPlace ? `  [${size} byte${size === 1 ? '' : 's'} at ${node.span.start}]` : '';
  yield `${String(node.id).padStart(4)}  ${lead}${branch}${node.label}${shown && `: ${shown}`}${place}`;

  const inner = lead + (branch === '├─ ' ? '│  ' : ' '.repeat(branch.length));
  const children = all || isOpenAtFirst(node, parent) ? node.children : [];
  for (const { name, value, span, meaning } of all ? node.fields : []) {
    yield `      ${inner}${children.length > 0 ? '│' : ' '} · ${name} = ${value}  [at ${span.start}]  ${meaning}`;
  }
  for (const [index, child] of children.entries()) {
    yield* printTree(child, all, node, inner, index === children.length - 1 ? '└─ ' : '├─ ');
  }
}

export function* printHex(file: InspectedBytes, { span }: FileNode): Generator<string> {
  const bytes = bytesOfSpace(file, span.space);
  const annotations = new Annotations(file.root, span.space);
  for (let start = span.start; start < span.end; start += ROW_BYTES) {
    const row = bytes.subarray(start, Math.min(start + ROW_BYTES, span.end));
    const { nodes, fields } = annotations.notes(start, start + row.length);
    const notes = [...nodes.map((label) => `▸ ${label}`), ...fields].join(' · ');
    yield `${offsetText(start)}  ${hexBytes(row).padEnd(3 * ROW_BYTES)} ${asciiBytes(row).padEnd(ROW_BYTES)}  ${notes}`.trimEnd();
  }
}

export function offsetText(offset: number): string {
  return offset.toString(16).padStart(8, '0');
}
