/** From a byte to what it means. */
import type { Span } from '../formats/bytes.ts';
import { contains, descendants, type Field, type FileNode, lengthOf } from './tree.ts';

export interface OwnedField {
  readonly field: Field;
  readonly node: FileNode;
}

/** The fields and nodes of one space, in the order of their bytes. */
export class Annotations {
  private readonly fields: readonly OwnedField[];
  private readonly nodes: readonly FileNode[];

  constructor(
    root: FileNode,
    private readonly space: number,
  ) {
    const all = descendants(root);
    const isHere = (span: Span): boolean => span.space === space && lengthOf(span) > 0;
    this.nodes = all.filter(({ span }) => isHere(span)).sort((a, b) => a.span.start - b.span.start);
    this.fields = all
      .flatMap((node) => node.fields.filter(({ span }) => isHere(span)).map((field) => ({ field, node })))
      .sort((a, b) => a.field.span.start - b.field.span.start);
  }

  /** With its rank, by which neighbours are told apart. */
  fieldAt(start: number): (OwnedField & { readonly rank: number }) | undefined {
    const rank = countBefore(this.fields, start + 1, ({ field }) => field.span.start) - 1;
    const found = this.fields[rank];
    return found && contains(found.field.span, { space: this.space, start }) ? { ...found, rank } : undefined;
  }

  /** The owner of the field there, or else the smallest node that holds the byte. `within` narrows the search. */
  nodeAt(start: number, within?: FileNode): FileNode | undefined {
    const candidates = within ? descendants(within) : this.nodes;
    const owner = this.fieldAt(start)?.node;
    if (owner && (!within || candidates.includes(owner))) return owner;
    const holders = candidates.filter(({ span }) => contains(span, { space: this.space, start }));
    return holders.sort((a, b) => lengthOf(a.span) - lengthOf(b.span) || rankOf(a) - rankOf(b) || a.id - b.id)[0];
  }

  /** What starts in a row of the hex view: nodes by their labels, and fields with their values. */
  notes(start: number, end: number): { nodes: string[]; fields: string[] } {
    const nodes = startingIn(this.nodes, start, end, ({ span }) => span.start).filter(
      ({ kind }) => !GROUPS.includes(kind),
    );
    const fields = startingIn(this.fields, start, end, ({ field }) => field.span.start).map(({ field }) => field);
    return {
      nodes: [...new Set(nodes.map(({ label }) => label))],
      fields: [
        ...new Set(fields.filter(({ name }) => name !== 'padding').map(({ name, value }) => `${name} ${value}`)),
      ],
    };
  }
}

/** Their bytes are only those of their children. */
const GROUPS: readonly FileNode['kind'][] = ['file', 'code', 'kernels', 'properties'];
const MOST_NOTES = 16;

/** Of nodes with the same bytes, the one that says most about them comes first. */
function rankOf({ kind }: FileNode): number {
  return kind === 'kernel' || kind === 'property' ? 0 : kind === 'image' ? 1 : kind === 'part' ? 3 : 2;
}

function startingIn<Item>(
  sorted: readonly Item[],
  start: number,
  end: number,
  startOf: (item: Item) => number,
): Item[] {
  const first = countBefore(sorted, start, startOf);
  return sorted.slice(first, Math.min(countBefore(sorted, end, startOf), first + MOST_NOTES));
}

function countBefore<Item>(sorted: readonly Item[], offset: number, startOf: (item: Item) => number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = sorted[middle];
    if (item !== undefined && startOf(item) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
