/** The value that the three forms of a snapshot have selected. */
import type { ReactNode } from 'react';
import type { MemoryGrid } from '../../../engine/trace/memory-grid.ts';
import { clamp } from '../../ui/clamp.ts';
import { formatCount } from '../format.ts';
import { ARROWS } from '../stage/Stage.tsx';

const PAGE_ROWS = 20;

export interface FormProps {
  readonly grid: MemoryGrid;
  /** Among the grid's values. */
  readonly cursor: number;
  readonly onMove: (cursor: number) => void;
}

/** Says whether it used the key. */
export function moveByKey({ grid, cursor, onMove }: FormProps, key: string): boolean {
  const { width, values } = grid;
  const arrow = ARROWS[key];
  const jumps = { PageUp: -PAGE_ROWS * width, PageDown: PAGE_ROWS * width, Home: -Infinity, End: Infinity };
  const step = arrow ? arrow.x + arrow.y * width : (jumps[key as keyof typeof jumps] as number | undefined);
  if (step === undefined) return false;
  const target = clamp(cursor + step, 0, values.count - 1);
  if (!arrow || target === cursor + step) onMove(target);
  return true;
}

export function ValueFacts({ grid, index }: { grid: MemoryGrid; index: number }): ReactNode {
  const { row, column } = grid.cellOf(index);
  return (
    <>
      <strong>{grid.values.text(index)}</strong> at index {formatCount(grid.firstIndex + index)}{' '}
      <span className="muted">
        row {formatCount(grid.firstRow + row)}, column {formatCount(column)}
      </span>
    </>
  );
}
