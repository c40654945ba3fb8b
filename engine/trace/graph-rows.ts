/** Places a task graph of any size in time that follows its size: a row for each rank, in the program's order. */
import { present } from '../expect.ts';
import {
  labelWidth,
  MARGIN,
  NODE_GAP,
  port,
  type Box,
  type GraphLayout,
  type Route,
  type Size,
} from './graph-geometry.ts';
import { groupBy } from './group-by.ts';
import type { Link } from './task-graph.ts';

/** A wider rank wraps, so that the graph only ever grows downwards. */
const ROW_BOXES = 3;
const ROW_GAP = 52;
/** Links that skip rows go round them, in this many lanes on each side. */
const LANES = 4;
const LANE_GAP = 10;
const SIDE_WIDTH = 170;

interface Row {
  readonly top: number;
  readonly bottom: number;
  readonly boxes: number;
}

export function layOutInRows(sizes: readonly Size[], links: readonly Link[], ranks: readonly number[]): GraphLayout {
  const pitch = sizes.reduce((widest, { width }) => Math.max(widest, width), 0) + NODE_GAP;
  const byRank = [...groupBy(ranks.keys(), (node) => present(ranks[node]))].sort(([a], [b]) => a - b);
  const columns = byRank.reduce((most, [, nodes]) => Math.max(most, Math.min(nodes.length, ROW_BOXES)), 1);
  const middle = (columns * pitch) / 2 + SIDE_WIDTH;
  const boxes = new Array<Box>(sizes.length);
  const rowOf = new Array<number>(sizes.length);
  const rows: Row[] = [];
  let top = MARGIN;
  for (const [, nodes] of byRank) {
    for (let first = 0; first < nodes.length; first += ROW_BOXES) {
      const row = nodes.slice(first, first + ROW_BOXES);
      const bottom = top + Math.max(...row.map((node) => present(sizes[node]).height));
      for (const [column, node] of row.entries()) {
        const { width, height } = present(sizes[node]);
        boxes[node] = { x: middle + (column - (row.length - 1) / 2) * pitch, y: top + height / 2, width, height };
        rowOf[node] = rows.length;
      }
      rows.push({ top, bottom, boxes: row.length });
      top = bottom + ROW_GAP;
    }
  }

  const widestBetween = widestRows(rows);
  const routes = links.map((link): Route => {
    const [start, end] = [present(boxes[link.from]), present(boxes[link.to])];
    const [first, last] = [present(rowOf[link.from]) + 1, present(rowOf[link.to]) - 1];
    const below = present(rows[first - 1]).bottom;
    if (first > last) {
      const [from, to] = [port(start, end, 1), port(end, start, -1)];
      return {
        link,
        points: [from, { x: from.x, y: below }, to],
        labelAt: { x: (from.x + to.x) / 2, y: (below + to.y) / 2 },
      };
    }
    const side = Math.sign(start.x + end.x - 2 * middle) || 1;
    // Links from one node share a lane, like a bus.
    const x = middle + side * ((widestBetween(first, last) * pitch) / 2 + (link.from % LANES) * LANE_GAP);
    const [entry, exit] = [
      { x, y: present(rows[first]).top },
      { x, y: present(rows[last]).bottom },
    ];
    const from = port(start, entry, 1);
    const labelAt = { x: x + side * (labelWidth(link) / 2 + 6), y: exit.y - 8 };
    return { link, points: [from, { x: from.x, y: below }, entry, exit, port(end, exit, -1)], labelAt };
  });
  return { width: 2 * middle, height: Math.max(top - ROW_GAP, 0) + MARGIN, boxes, routes };
}

/** Gives the most boxes that any of a run of rows has, in constant time. */
function widestRows(rows: readonly Row[]): (first: number, last: number) => number {
  const lastWith = new Array<number>(ROW_BOXES + 1).fill(-1);
  const history = rows.map(({ boxes }, index) => {
    lastWith[boxes] = index;
    return [...lastWith];
  });
  return (first, last) => present(history[last]).findLastIndex((row) => row >= first);
}
