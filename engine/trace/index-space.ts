/**
 * Lays an index space out on a plane, one unit for each work-item, in constant time and memory. The plane holds
 * sheets with gaps between: the work-groups of a space of one dimension, or the slices of one of three.
 */
import { present } from '../expect.ts';
import type { Point } from './graph-geometry.ts';
import type { IndexSpace } from './records.ts';

export interface WorkItem {
  readonly globalId: readonly number[];
  readonly group?: {
    readonly id: readonly number[];
    readonly localId: readonly number[];
    readonly subGroup: number;
    readonly lane: number;
  };
}

/** The plane is about this much wider than it is high, where there is a choice. */
const ASPECT = 1.5;

export function product(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total * size, 1);
}

export function linearize(id: readonly number[], sizes: readonly number[]): number {
  return sizes.reduce((linear, size, dimension) => linear * size + present(id[dimension]), 0);
}

export function delinearize(linear: number, sizes: readonly number[]): number[] {
  return sizes.map((size, dimension) => Math.floor(linear / product(sizes.slice(dimension + 1))) % size);
}

export function isWithin(id: readonly number[], { global }: IndexSpace): boolean {
  return (
    id.length === global.length && id.every((index, dimension) => index >= 0 && index < present(global[dimension]))
  );
}

export function workItemOf({ global, local }: IndexSpace, subGroupSize: number, linearId: number): WorkItem {
  const globalId = delinearize(linearId, global);
  if (!local) return { globalId };
  const id = globalId.map((index, dimension) => Math.floor(index / present(local[dimension])));
  const localId = globalId.map((index, dimension) => index % present(local[dimension]));
  const linear = linearize(localId, local);
  return {
    globalId,
    group: { id, localId, subGroup: Math.floor(linear / subGroupSize), lane: linear % subGroupSize },
  };
}

/** A power of two, so that the rows of a folded line start at round numbers. */
export function foldWidth(count: number): number {
  return Math.min(count, Math.max(2 ** Math.round(Math.log2(Math.sqrt(count * ASPECT))), 8));
}

export class SpacePlane {
  readonly width: number;
  readonly height: number;
  readonly sheet: { readonly columns: number; readonly rows: number; readonly items: number };
  readonly sheets: number;
  /** How many sheets lie side by side. */
  readonly across: number;
  /** From one sheet to the next. */
  readonly pitch: Point;
  /** Both are padded at the front to three dimensions. */
  private readonly global: readonly [number, number, number];
  private readonly local: readonly [number, number, number];

  constructor(
    readonly space: IndexSpace,
    private readonly subGroupSize: number,
  ) {
    this.global = padded(space.global);
    this.local = padded(space.local ?? space.global);
    const isLine = space.global.length === 1;
    const items = isLine ? this.local[2] : this.global[1] * this.global[2];
    // A row of a work-group is a sub-group.
    const columns = isLine ? (space.local ? Math.min(items, subGroupSize) : foldWidth(items)) : this.global[2];
    const rows = Math.ceil(items / columns);
    this.sheet = { columns, rows, items };
    this.sheets = product(space.global) / items;
    const gap = isLine ? 1 : Math.ceil(Math.max(columns, rows) / 8);
    this.pitch = { x: columns + gap, y: rows + gap };
    const across = Math.sqrt((this.sheets * ASPECT * this.pitch.y) / this.pitch.x);
    this.across = Math.min(2 ** Math.max(Math.round(Math.log2(across)), 0), this.sheets);
    this.width = this.across * this.pitch.x - gap;
    this.height = Math.ceil(this.sheets / this.across) * this.pitch.y - gap;
  }

  cellOf(linearId: number): Point {
    const { sheet, across, pitch } = this;
    const [index, within] = [Math.floor(linearId / sheet.items), linearId % sheet.items];
    return {
      x: (index % across) * pitch.x + (within % sheet.columns),
      y: Math.floor(index / across) * pitch.y + Math.floor(within / sheet.columns),
    };
  }

  /** The linear id of the work-item in a cell, if it has one. */
  itemAt(x: number, y: number): number | undefined {
    const { sheet, across, pitch } = this;
    if (x < 0 || y < 0 || x >= this.width || x % pitch.x >= sheet.columns) return undefined;
    const index = Math.floor(y / pitch.y) * across + Math.floor(x / pitch.x);
    const within = (y % pitch.y) * sheet.columns + (x % pitch.x);
    return index < this.sheets && within < sheet.items ? index * sheet.items + within : undefined;
  }

  /** The next work-item in a direction, across any gap, or this one at the edge. */
  neighbourOf(linearId: number, step: Point): number {
    const { x, y } = this.cellOf(linearId);
    const across = (at: number, pitch: number, size: number, direction: number): number => {
      const start = at - (at % pitch) + direction * pitch;
      return direction === 0 ? at : direction > 0 ? start : start + size - 1;
    };
    const { pitch, sheet } = this;
    return (
      this.itemAt(x + step.x, y + step.y) ??
      this.itemAt(across(x, pitch.x, sheet.columns, step.x), across(y, pitch.y, sheet.rows, step.y)) ??
      linearId
    );
  }

  /** From 0 to 3. Work-groups that touch along an axis differ. It allocates nothing, since it runs for each pixel. */
  groupShade(linearId: number): number {
    const { global, local } = this;
    const row = Math.floor(linearId / global[2]);
    const x = Math.floor((linearId % global[2]) / local[2]);
    const y = Math.floor((row % global[1]) / local[1]);
    const z = Math.floor(row / global[1] / local[0]);
    return (x + 2 * y + z) % 4;
  }

  subGroupOf(linearId: number): number {
    const { global, local } = this;
    const row = Math.floor(linearId / global[2]);
    const [x, y, z] = [linearId % local[2], row % local[1], Math.floor(row / global[1]) % local[0]];
    return Math.floor(((z * local[1] + y) * local[2] + x) / this.subGroupSize);
  }
}

function padded(sizes: readonly number[]): [number, number, number] {
  return [sizes.at(-3) ?? 1, sizes.at(-2) ?? 1, sizes.at(-1) ?? 1];
}
