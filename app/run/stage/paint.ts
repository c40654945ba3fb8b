/** What the canvases of several views draw alike. */
import type { Size } from '../../../engine/trace/graph-geometry.ts';
import type { Point } from './camera.ts';
import type { Brush } from './Canvas.tsx';

/** Cells that are smaller than this are sampled in blocks. */
const SAMPLE_PIXELS = 2;
const LEAST_RING_PIXELS = 9;

export function clipToArea({ context, view: { area } }: Brush): void {
  context.beginPath();
  context.rect(area.x, area.y, area.width, area.height);
  context.clip();
}

/** Round values within a range, about `count` of them, and the step between them. */
export function ticksWithin(
  from: number,
  to: number,
  count: number,
  leastStep = 0,
): { values: number[]; step: number } {
  const rough = Math.max(to / count - from / count, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / step);
  const values = Array.from({ length: Math.ceil(count) + 1 }, (_, index) => (first + index) * step);
  return { values: step > 0 ? values.filter((value) => value <= to) : [from], step };
}

/** A pixel of `ImageData`, from red, green and blue. */
export function pack([red = 0, green = 0, blue = 0]: readonly number[]): number {
  return ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** For a colour written `#rrggbb`. */
export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

export function mix(from: readonly number[], to: readonly number[], share: number): number[] {
  return from.map((channel, index) => Math.round(channel + ((to[index] ?? 0) - channel) * share));
}

interface CellRange {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function cellsInView({ view: { visible } }: Brush, world: Size): CellRange {
  return {
    left: Math.max(Math.floor(visible.x), 0),
    top: Math.max(Math.floor(visible.y), 0),
    right: Math.min(Math.ceil(visible.x + visible.width), world.width),
    bottom: Math.min(Math.ceil(visible.y + visible.height), world.height),
  };
}

/** Paints a grid of unit cells, in time that follows the pixels. `pixelOf` gives a block's, or 0 for none. */
export function paintCells(brush: Brush, world: Size, pixelOf: (x: number, y: number, side: number) => number): void {
  const { context, view } = brush;
  const { scale } = view.camera;
  const side = Math.max(Math.floor(SAMPLE_PIXELS / scale), 1);
  const { left, top, right, bottom } = cellsInView(brush, world);
  // Blocks keep their places while the view pans, or the picture would shimmer.
  const [x, y] = [left - (left % side), top - (top % side)];
  const [columns, rows] = [Math.ceil((right - x) / side), Math.ceil((bottom - y) / side)];
  if (columns <= 0 || rows <= 0) return;
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      pixels[row * columns + column] = pixelOf(x + column * side, y + row * side, side);
    }
  }
  const source = new OffscreenCanvas(columns, rows);
  source.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(source, view.toX(x), view.toY(y), columns * side * scale, rows * side * scale);
}

/** Around a cell, and large enough to find when cells are tiny. */
export function ringCell({ context, view, colour }: Brush, { x, y }: Point, colourName: string, outset = 0): void {
  const side = Math.max(view.camera.scale, LEAST_RING_PIXELS) + 2 * outset;
  const [left, top] = [view.toX(x + 0.5) - side / 2, view.toY(y + 0.5) - side / 2];
  for (const [style, width] of [
    [colour('surface'), 4],
    [colour(colourName), 2],
  ] as const) {
    context.strokeStyle = style;
    context.lineWidth = width;
    context.strokeRect(left, top, side, side);
  }
}
