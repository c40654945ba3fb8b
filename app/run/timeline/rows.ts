/** Where the tracks of a timeline lie, and how the pointer and the keys find a bar in them. */
import { firstBarFrom, isOwnBar, type Bar, type Timeline, type Track } from '../../../engine/trace/timeline.ts';
import type { Entry } from '../../../engine/trace/trace.ts';
import type { Point } from '../stage/camera.ts';

export const ROW_HEIGHT = 26;

/** A heading has no track, and a track that continues the one above has no name. */
export interface Row {
  readonly name: string;
  readonly track?: Track;
}

export interface PlacedBar {
  readonly row: number;
  readonly bar: Bar;
}

export function rowsOf({ groups }: Timeline): Row[] {
  return groups.flatMap(({ name, tracks }) => [
    { name },
    ...tracks.map((track, index) => ({ name: track.name === tracks[index - 1]?.name ? '' : track.name, track })),
  ]);
}

export function barOf(rows: readonly Row[], entry: Entry): PlacedBar | undefined {
  for (const [row, { track }] of rows.entries()) {
    const bar = track?.bars.find((each) => each.entry === entry && isOwnBar(each));
    if (bar) return { row, bar };
  }
  return undefined;
}

/** `point.x` is a time, and `reach` how far from it a bar may be. */
export function barNear(rows: readonly Row[], { x: time, y }: Point, reach: number): PlacedBar | undefined {
  const row = Math.floor(y / ROW_HEIGHT);
  const track = rows[row]?.track;
  if (!track) return undefined;
  const distance = ({ started, ended }: Bar): number => Math.max(started - time, time - ended, 0);
  const index = firstBarFrom(track, time);
  const [bar] = track.bars.slice(Math.max(index - 1, 0), index + 1).sort((a, b) => distance(a) - distance(b));
  return bar && distance(bar) <= reach ? { row, bar } : undefined;
}

export function barAfterKey(rows: readonly Row[], { row, bar }: PlacedBar, key: string): PlacedBar | undefined {
  const bars = rows[row]?.track?.bars ?? [];
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (step !== undefined) {
    const next = rows[row + step]?.track ? row + step : row + 2 * step;
    return barNear(rows, { x: bar.started, y: next * ROW_HEIGHT }, Infinity) ?? { row, bar };
  }
  const current = bars.indexOf(bar);
  const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: bars.length - 1 }[key];
  return index === undefined ? undefined : { row, bar: bars[index] ?? bar };
}
