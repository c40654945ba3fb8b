import { delinearize, type SpacePlane } from '../../../engine/trace/index-space.ts';
import type { Brush } from '../stage/Canvas.tsx';
import { cellsInView, channelsOf, mix, pack, paintCells, ringCell } from '../stage/paint.ts';

/** The sizes in pixels from which each level of detail is drawn. Below them it would only be noise. */
const Detail = { groups: 4, subGroups: 1.5, items: 6, slices: 36, ids: 30 } as const;
const GROUP_TONES = ['tone-kernel', 'tone-copy', 'tone-transfer', 'tone-host'];

export interface Picture {
  readonly plane: SpacePlane;
  readonly hasSubGroups: boolean;
  /** Linear ids. */
  readonly marks: readonly number[];
  readonly cursor: number;
}

/** The least scale at which work-groups are drawn. Undefined if there are none. */
export function groupScale({ space: { local, global }, sheet }: SpacePlane): number | undefined {
  return local && Detail.groups / Math.min(...(global.length === 1 ? [sheet.columns, sheet.rows] : local.slice(-2)));
}

export function drawSpace(brush: Brush, picture: Picture): void {
  const { context, view, colour } = brush;
  const { plane, marks, cursor } = picture;
  const { scale } = view.camera;
  paintItems(brush, picture);
  if (scale >= Detail.items) drawGrid(brush, plane);
  if (scale >= Detail.ids) writeIds(brush, plane);
  if (plane.space.global.length === 3 && plane.sheet.columns * scale >= Detail.slices) nameSlices(brush, plane);
  for (const { x, y } of marks.map((mark) => plane.cellOf(mark))) {
    context.fillStyle = colour('bad');
    context.globalAlpha = scale >= Detail.ids ? 0.3 : 1;
    context.fillRect(view.toX(x), view.toY(y), scale, scale);
    context.globalAlpha = 1;
    ringCell(brush, { x, y }, 'bad');
  }
  ringCell(brush, plane.cellOf(cursor), 'text', marks.includes(cursor) ? 3 : 0);
}

function paintItems(brush: Brush, { plane, hasSubGroups }: Picture): void {
  const { scale } = brush.view.camera;
  const surface = channelsOf(brush.colour('surface'));
  const shades = GROUP_TONES.flatMap((tone) =>
    [0.5, 0.28].map((share) => pack(mix(surface, channelsOf(brush.colour(tone)), share))),
  );
  const hasGroups = scale >= (groupScale(plane) ?? Infinity);
  const striped = hasGroups && hasSubGroups && scale >= Detail.subGroups;
  const hasGaps = plane.sheets === 1 || Math.min(plane.pitch.x, plane.pitch.y) * scale >= Detail.groups;
  paintCells(brush, plane, (x, y) => {
    const item = hasGaps ? plane.itemAt(x, y) : plane.itemAt(x - (x % plane.pitch.x), y - (y % plane.pitch.y));
    if (item === undefined) return 0;
    return shades[(hasGroups ? 2 * plane.groupShade(item) : 0) + (striped ? plane.subGroupOf(item) % 2 : 0)] ?? 0;
  });
}

/** Thin between work-items, and thick between work-groups. */
function drawGrid(brush: Brush, plane: SpacePlane): void {
  const { context, view, colour } = brush;
  const { left, top, right, bottom } = cellsInView(brush, plane);
  const { global, local } = plane.space;
  const [groupRows = Infinity, groupColumns = Infinity] = global.length > 1 && local ? local.slice(-2) : [];
  context.fillStyle = colour('surface');
  for (let x = left; x <= right; x++) {
    const width = (x % plane.pitch.x) % groupColumns === 0 ? 3 : 1;
    context.fillRect(Math.round(view.toX(x) - width / 2), 0, width, view.size.height);
  }
  for (let y = top; y <= bottom; y++) {
    const width = (y % plane.pitch.y) % groupRows === 0 ? 3 : 1;
    context.fillRect(0, Math.round(view.toY(y) - width / 2), view.size.width, width);
  }
}

function writeIds(brush: Brush, plane: SpacePlane): void {
  const { context, view, colour } = brush;
  const { left, top, right, bottom } = cellsInView(brush, plane);
  const { global } = plane.space;
  const room = view.camera.scale - 4;
  if (context.measureText(global.map((size) => size - 1).join()).width > room) return;
  context.fillStyle = colour('text');
  context.textAlign = 'center';
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const item = plane.itemAt(x, y);
      if (item !== undefined) context.fillText(delinearize(item, global).join(), view.toX(x + 0.5), view.toY(y + 0.5));
    }
  }
}

function nameSlices(brush: Brush, plane: SpacePlane): void {
  const { context, view, colour } = brush;
  const { left, top, right, bottom } = cellsInView(brush, plane);
  const { pitch, sheet } = plane;
  if ((pitch.y - sheet.rows) * view.camera.scale < 12) return;
  context.fillStyle = colour('muted');
  context.textAlign = 'left';
  for (let y = top - (top % pitch.y); y <= bottom; y += pitch.y) {
    for (let x = left - (left % pitch.x); x < right; x += pitch.x) {
      const item = plane.itemAt(x, y);
      if (item !== undefined) context.fillText(`(${item / sheet.items}, *, *)`, view.toX(x), view.toY(y) - 7);
    }
  }
}
