/** What the line plot and the heat map share. */
import { useMemo } from 'react';
import type { MemoryGrid } from '../../../engine/trace/memory-grid.ts';
import { extremesOf, type Extremes } from '../../../engine/trace/extremes.ts';
import { formatCount } from '../format.ts';

export interface Numbers extends Extremes {
  readonly all: Float64Array;
}

export function useNumbers({ values }: MemoryGrid): Numbers {
  return useMemo(() => {
    const all = values.toNumbers();
    return { all, ...extremesOf(all) };
  }, [values]);
}

/** The name of its CSS variable and of its swatch, for a value that is not finite. */
export function specialColour(value: number): string {
  return Number.isNaN(value) ? 'tone-nan' : value > 0 ? 'tone-above' : 'tone-below';
}

export function specialLegend({ nans, above, below }: Extremes): Record<string, string | false> {
  return {
    'tone-nan': nans > 0 && `${formatCount(nans)} NaN`,
    'tone-above': above > 0 && `${formatCount(above)} +∞`,
    'tone-below': below > 0 && `${formatCount(below)} −∞`,
  };
}
