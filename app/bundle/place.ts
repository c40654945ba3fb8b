/** Where the user is in a file. The tree, the bytes and the code all read it and all move it. */
import { createStore, type StoreApi } from 'zustand';
import type { Span } from '../../engine/formats/bytes.ts';
import { Annotations } from '../../engine/inspect/annotations.ts';
import { codeOf, placeInCode } from '../../engine/inspect/code-request.ts';
import { imageNodes } from '../../engine/inspect/list-images.ts';
import { isOpenAtFirst } from '../../engine/inspect/print.ts';
import { contains, type FileNode, type InspectedBytes, pathTo } from '../../engine/inspect/tree.ts';
import { getOrAdd } from '../../engine/get-or-add.ts';

export type Cursor = Pick<Span, 'space' | 'start'>;

export interface Place {
  readonly node: FileNode;
  readonly cursor: Cursor;
  /** The cursor, or what stands for it in the node's code: for a kernel of an entry table, its function. */
  readonly codeCursor: Cursor;
  /** By id, the nodes that have been opened or closed. */
  readonly opened: ReadonlyMap<number, boolean>;
}

/** Longer lists would push the next target out of sight. */
const MOST_KERNELS_AT_FIRST = 8;
const MOST_MEMBERS_AT_FIRST = 8;

export class FileCursor {
  readonly store: StoreApi<Place>;
  private readonly annotations = new Map<number, Annotations>();

  constructor(readonly file: InspectedBytes) {
    const { root } = file;
    this.store = createStore<Place>(() => ({
      node: root,
      cursor: root.span,
      codeCursor: root.span,
      opened: new Map(),
    }));
    this.selectNode(imageNodes(root)[0] ?? root);
  }

  annotationsOf(space: number): Annotations {
    return getOrAdd(this.annotations, space, () => new Annotations(this.file.root, space));
  }

  selectNode(node: FileNode, cursor: Cursor = node.span): void {
    const code = codeOf(this.file.root, node.id);
    const isInCode = cursor !== node.span && code !== undefined && contains(code.content.span, cursor);
    const codeCursor = isInCode ? cursor : ((code && placeInCode(node, code)) ?? cursor);
    const opened = new Map(this.store.getState().opened);
    for (const { id } of pathTo(this.file.root, node.id).slice(0, -1)) opened.set(id, true);
    this.store.setState({ node, cursor, codeCursor, opened });
  }

  /** `within` keeps the selection in one image, where several share the bytes. */
  selectByte(cursor: Cursor, within?: FileNode): void {
    const node = this.annotationsOf(cursor.space).nodeAt(cursor.start, within) ?? within ?? this.file.root;
    this.selectNode(node, cursor);
  }

  setOpen({ id }: FileNode, isOpen: boolean): void {
    this.store.setState(({ opened }) => ({ opened: new Map(opened).set(id, isOpen) }));
  }
}

export interface TreeRow {
  readonly node: FileNode;
  readonly parent?: FileNode;
  readonly level: number;
  /** Among its siblings, from 1. */
  readonly position: number;
  /** Undefined for a leaf. */
  readonly isOpen?: boolean;
}

export function visibleRows(root: FileNode, opened: Place['opened']): TreeRow[] {
  const rows: TreeRow[] = [];
  const visit = (node: FileNode, parent: FileNode | undefined, level: number, position: number): void => {
    const isOpen = node.children.length === 0 ? undefined : (opened.get(node.id) ?? startsOpen(node, parent));
    rows.push({ node, parent, level, position, isOpen });
    if (isOpen) node.children.forEach((child, index) => visit(child, node, level + 1, index + 1));
  };
  visit(root, undefined, 1, 1);
  return rows;
}

function startsOpen(node: FileNode, parent: FileNode | undefined): boolean {
  if (node.kind === 'kernels') return node.children.length <= MOST_KERNELS_AT_FIRST;
  if (node.kind === 'member') return (parent?.children.length ?? 0) <= MOST_MEMBERS_AT_FIRST;
  if (node.kind === 'properties') return parent?.kind === 'properties';
  return isOpenAtFirst(node, parent);
}
