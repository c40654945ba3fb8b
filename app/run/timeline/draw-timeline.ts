import { firstBarFrom, type Bar, type Track } from '../../../engine/trace/timeline.ts';
import { TONES } from '../kinds.ts';
import type { Brush } from '../stage/Canvas.tsx';
import { clipToArea, ticksWithin } from '../stage/paint.ts';
import { ROW_HEIGHT, type PlacedBar, type Row } from './rows.ts';

const BAR_MARGIN = 3;
const BAR_HEIGHT = ROW_HEIGHT - 2 * BAR_MARGIN;
const TICK_PIXELS = 90;
const TITLED_PIXELS = 34;
const STRIPE_PITCH = 7;

/** The drawing's x is the time since `origin`. */
export function drawTimeline(
  brush: Brush,
  rows: readonly Row[],
  origin: number,
  selected: PlacedBar | undefined,
): void {
  const { context, view, colour } = brush;
  drawAxis(brush, origin);
  clipToArea(brush);
  const first = Math.floor(view.visible.y / ROW_HEIGHT);
  for (const [index, { track }] of rows.slice(first, first + view.visible.height / ROW_HEIGHT + 2).entries()) {
    if (track) drawTrack(brush, track, origin, view.toY((first + index) * ROW_HEIGHT) + BAR_MARGIN);
  }
  if (!selected) return;
  const { left, width } = extentOf(brush, selected.bar, origin);
  context.strokeStyle = colour('text');
  context.lineWidth = 1.5;
  context.strokeRect(left - 1.5, view.toY(selected.row * ROW_HEIGHT) + BAR_MARGIN - 1.5, width + 3, BAR_HEIGHT + 3);
}

function drawAxis({ context, view, colour }: Brush, origin: number): void {
  const { area, visible } = view;
  const from = origin + visible.x;
  const { values, step } = ticksWithin(from, from + visible.width, Math.max(area.width / TICK_PIXELS, 2));
  const [unit, size] = step >= 100 ? ['s', 1000] : ['ms', 1];
  const decimals = Math.max(-Math.floor(Math.log10(step / size) + 1e-9), 0);
  context.textAlign = 'center';
  for (const time of values) {
    const x = Math.round(view.toX(time - origin));
    const label = `${(time / size).toFixed(decimals)} ${unit}`;
    context.fillStyle = colour('border');
    context.fillRect(x, area.y - 3, 1, area.height + 3);
    context.fillStyle = colour('muted');
    if (x + context.measureText(label).width / 2 < view.size.width) context.fillText(label, x, area.y / 2);
  }
  context.textAlign = 'left';
}

/** In pixels, cut to the view, and never too thin to see. */
function extentOf({ view }: Brush, { started, ended }: Bar, origin: number): { left: number; width: number } {
  const left = Math.max(view.toX(started - origin), view.area.x - 4);
  const right = Math.min(view.toX(ended - origin), view.size.width + 4);
  return { left: right < left ? right - 2 : left, width: Math.max(right - left, 1.5) };
}

function drawTrack(brush: Brush, track: Track, origin: number, top: number): void {
  const { context, view, colour } = brush;
  let paintedTo = -Infinity;
  for (let index = firstBarFrom(track, origin + view.visible.x); ; index++) {
    const bar = track.bars[index];
    if (!bar || bar.started - origin > view.visible.x + view.visible.width) return;
    const { left, width } = extentOf(brush, bar, origin);
    // Thousands of bars may share a pixel.
    if (left + width < paintedTo + 1) continue;
    paintedTo = left + width;
    const isWide = width > 4;
    context.fillStyle = colour(TONES[bar.kind]);
    context.globalAlpha = isWide ? 0.3 : 1;
    context.fillRect(left, top, width, BAR_HEIGHT);
    if (isWide && bar.timing !== 'measured' && bar.timing !== 'duration') {
      for (let x = left + STRIPE_PITCH; x < paintedTo - 2; x += STRIPE_PITCH) context.fillRect(x, top, 2, BAR_HEIGHT);
    }
    context.globalAlpha = 1;
    if (isWide) context.fillRect(left, top, 1.5, BAR_HEIGHT);
    if (width < TITLED_PIXELS) continue;
    context.save();
    context.beginPath();
    context.rect(left, top, width - 3, BAR_HEIGHT);
    context.clip();
    context.fillStyle = colour('text');
    context.fillText(bar.title, Math.max(left, view.area.x) + 6, top + BAR_HEIGHT / 2 + 0.5);
    context.restore();
  }
}
