/** A snapshot as rows of values. */
import type { Elements } from '../runtime/memory/allocations.ts';
import { foldWidth, product } from './index-space.ts';
import { scalarOf, SCALARS, Values, type ScalarName } from './scalars.ts';

/** A narrower allocation of one dimension reads best in short rows, and a wider one shows best as a square. */
const SHORT_ROW = 8;
const SHORT_COUNT = 128;

/** What has no scalar of its own is shown as unsigned words, or as bytes. */
export function defaultScalar(elements: Elements): ScalarName {
  return scalarOf(elements) ?? (elements.bytes % 4 === 0 ? 'uint32' : 'uint8');
}

/** In values. A row is the last dimension of a buffer, or one vector or structure. */
export function defaultWidth({ bytes, shape }: Elements, type: ScalarName): number {
  const valuesIn = (elements: number): number => Math.max(Math.floor((elements * bytes) / SCALARS[type].bytes), 1);
  if (shape.length > 1) return valuesIn(shape.at(-1) ?? 1);
  if (valuesIn(1) > 1) return valuesIn(1);
  const count = valuesIn(product(shape));
  if (count <= SHORT_COUNT) return Math.min(count, SHORT_ROW);
  return Number.isInteger(Math.sqrt(count)) ? Math.sqrt(count) : foldWidth(count);
}

/** Rows are those of the whole allocation, so a snapshot of a part may start and end in the middle of one. */
export class MemoryGrid {
  readonly values: Values;
  readonly rows: number;
  /** In the allocation: the index of the first value, and of the row that holds it. */
  readonly firstIndex: number;
  readonly firstRow: number;

  /** `offset` is where the bytes lie in their allocation: a multiple of 8. */
  constructor(
    bytes: Uint8Array,
    offset: number,
    type: ScalarName,
    readonly width: number,
  ) {
    this.values = new Values(bytes, type);
    this.firstIndex = offset / SCALARS[type].bytes;
    this.firstRow = Math.floor(this.firstIndex / width);
    this.rows = Math.ceil((this.firstIndex + this.values.count) / width) - this.firstRow;
  }

  /** Among `values`. */
  indexAt(row: number, column: number): number | undefined {
    const index = (this.firstRow + row) * this.width + column - this.firstIndex;
    return column >= 0 && column < this.width && index >= 0 && index < this.values.count ? index : undefined;
  }

  cellOf(index: number): { readonly row: number; readonly column: number } {
    const inAllocation = this.firstIndex + index;
    return { row: Math.floor(inAllocation / this.width) - this.firstRow, column: inAllocation % this.width };
  }

  /** Numbers alone, under a line of column numbers. Each row starts with the index of its first value. */
  toCsv(): string {
    const columns = Array.from({ length: this.width }, (_, column) => column);
    const lines = [['index', ...columns].join()];
    for (let row = 0; row < this.rows; row++) {
      const cells = columns.map((column) => {
        const index = this.indexAt(row, column);
        return index === undefined ? '' : this.values.text(index);
      });
      lines.push(`${(this.firstRow + row) * this.width},${cells.join()}`);
    }
    return `${lines.join('\r\n')}\r\n`;
  }
}
