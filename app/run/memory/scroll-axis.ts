import { clamp } from '../../ui/clamp.ts';

/** Browsers cut off an element that is much larger than this, in pixels. */
const LONGEST_RANGE = 8_000_000;

/** Scrolls by whole cells, through more of them than a browser could lay out. */
export class ScrollAxis {
  /** How far it scrolls, in pixels. */
  readonly range: number;
  /** How many cells are wholly in view, and how many are then not. */
  private readonly whole: number;
  private readonly hidden: number;

  constructor(
    private readonly count: number,
    cellPixels: number,
    viewPixels: number,
  ) {
    this.whole = Math.max(Math.floor(viewPixels / cellPixels), 1);
    this.hidden = Math.max(count - this.whole, 0);
    this.range = Math.min(this.hidden * cellPixels, LONGEST_RANGE);
  }

  shownAt(offset: number): number[] {
    const first = this.firstAt(offset);
    return Array.from({ length: Math.min(this.whole + 1, this.count - first) }, (_, index) => first + index);
  }

  /** The nearest offset at which a cell is wholly in view. */
  revealing(cell: number, offset: number): number {
    const first = this.firstAt(offset);
    const wanted = clamp(first, cell - this.whole + 1, cell);
    return wanted === first ? offset : (wanted / this.hidden) * this.range;
  }

  private firstAt(offset: number): number {
    return this.range === 0 ? 0 : clamp(Math.round((offset / this.range) * this.hidden), 0, this.hidden);
  }
}
