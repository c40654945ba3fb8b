import {
  Binary,
  Box,
  Braces,
  ChevronRight,
  CircleAlert,
  Cpu,
  Crosshair,
  File,
  Layers,
  type LucideIcon,
  Monitor,
  Package,
  Rows3,
  Tag,
  Zap,
} from 'lucide-react';
import { useEffect, useId, useMemo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { summaryOf, titleOf } from '../../engine/inspect/print.ts';
import { lengthOf, type NodeKind } from '../../engine/inspect/tree.ts';
import { clamp } from '../ui/clamp.ts';
import { formatBytes } from '../ui/format.ts';
import { useVirtualRows } from '../ui/use-virtual-rows.ts';
import { type FileCursor, type TreeRow, visibleRows } from './place.ts';

const ROW_HEIGHT = 24;
const PAGE_ROWS = 10;
const ICONS: Record<NodeKind, LucideIcon> = {
  file: File,
  member: Box,
  bundle: Package,
  target: Crosshair,
  host: Monitor,
  image: Cpu,
  code: Binary,
  kernels: Layers,
  kernel: Zap,
  properties: Braces,
  property: Tag,
  part: Rows3,
};
/** Their bytes are only a table's, whose size would mislead. */
const UNSIZED: readonly NodeKind[] = ['bundle', 'kernels', 'kernel', 'properties'];

/** One tab stop. The arrow keys, Home, End and the page keys move the selection, and Enter opens or closes. */
export function NodeTree({ cursor }: { cursor: FileCursor }): ReactNode {
  const { root, problems } = cursor.file;
  const opened = useStore(cursor.store, (place) => place.opened);
  const selected = useStore(cursor.store, (place) => place.node);
  const rows = useMemo(() => visibleRows(root, opened), [root, opened]);
  const current = rows.findIndex(({ node }) => node === selected);
  const scroller = useRef<HTMLDivElement>(null);
  const { rows: inView, height, scrollTo } = useVirtualRows(scroller, rows.length, ROW_HEIGHT);
  useEffect(() => scrollTo(current), [scrollTo, current]);
  const prefix = useId();

  const toggle = ({ node, isOpen }: TreeRow): void => {
    cursor.selectNode(node);
    if (isOpen !== undefined) cursor.setOpen(node, !isOpen);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[current];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const moveTo = (index: number): void => cursor.selectNode((rows[clamp(index, 0, rows.length - 1)] ?? row).node);
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      PageDown: () => moveTo(current + PAGE_ROWS),
      PageUp: () => moveTo(current - PAGE_ROWS),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowRight: () => (row.isOpen ? moveTo(current + 1) : toggle(row)),
      ArrowLeft: () => (row.isOpen ? toggle(row) : cursor.selectNode(row.parent ?? row.node)),
      Enter: () => toggle(row),
      ' ': () => toggle(row),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  // The selected row is always in the page, since the tree names it as its active descendant.
  const shown = inView.some(({ index }) => index === current)
    ? inView
    : [...inView, { index: current, top: current * ROW_HEIGHT }];
  return (
    <div
      ref={scroller}
      className="bundle-tree"
      role="tree"
      aria-label={`Parts of ${root.label}`}
      aria-activedescendant={`${prefix}${selected.id}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height }}>
        {shown.map(({ index, top }) => {
          const row = rows[index];
          return (
            row && (
              <div
                key={row.node.id}
                id={`${prefix}${row.node.id}`}
                className="bundle-node"
                role="treeitem"
                aria-level={row.level}
                aria-posinset={row.position}
                aria-setsize={row.parent?.children.length ?? 1}
                aria-expanded={row.isOpen}
                aria-selected={index === current}
                data-kind={row.node.kind}
                style={{ top, height: ROW_HEIGHT, paddingLeft: 4 + 12 * (row.level - 1) }}
                onClick={() => cursor.selectNode(row.node)}
                onDoubleClick={() => toggle(row)}
              >
                <span
                  className="bundle-twisty"
                  onClick={(event) => {
                    event.stopPropagation();
                    toggle(row);
                  }}
                  onDoubleClick={(event) => event.stopPropagation()}
                >
                  {row.isOpen !== undefined && <ChevronRight size={13} />}
                </span>
                <RowText row={row} isDamaged={problems.some(({ node }) => node === row.node.id)} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

function RowText({ row: { node, parent }, isDamaged }: { row: TreeRow; isDamaged: boolean }): ReactNode {
  const Icon = ICONS[node.kind];
  return (
    <>
      {isDamaged ? (
        <CircleAlert size={14} className="bundle-damaged" role="img" aria-hidden={false} aria-label="Damaged" />
      ) : (
        <Icon size={14} />
      )}
      <span className="bundle-label" title={node.label}>
        {titleOf(node)}
      </span>{' '}
      <span className="bundle-summary">{summaryOf(node, parent)}</span>{' '}
      {!UNSIZED.includes(node.kind) && (node.kind !== 'property' || node.content) && (
        <span className="bundle-size figure">{formatBytes(lengthOf(node.span))}</span>
      )}
    </>
  );
}
