/** Places a task graph from top to bottom. Positions are pixels, and a box's is that of its centre. */
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { present } from '../expect.ts';
import { groupBy } from './group-by.ts';
import type { Link } from './task-graph.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export interface Route {
  readonly link: Link;
  /** From the edge of one box to the edge of the other. */
  readonly points: readonly Point[];
  readonly labelAt: Point;
}

export interface GraphLayout extends Size {
  readonly boxes: readonly Box[];
  readonly routes: readonly Route[];
}

/** dagre's time grows with the nodes and with the ranks that links cross. Past this, rows are the only quick way. */
const DAGRE_BUDGET = 400;
const MARGIN = 20;
const GAP = { x: 28, y: 48 } as const;
const ROW_BOXES = 6;
const LABEL = { characterWidth: 6.2, height: 16 } as const;

/** Every link leads to a later node. */
export function layOutGraph(sizes: readonly Size[], links: readonly Link[]): GraphLayout {
  const ranks = sizes.map(() => 0);
  const rankOf = (node: number): number => present(ranks[node]);
  for (const { from, to } of links.toSorted((a, b) => a.to - b.to)) ranks[to] = Math.max(rankOf(to), rankOf(from) + 1);
  const work = links.reduce((sum, { from, to }) => sum + rankOf(to) - rankOf(from), sizes.length);
  return work > 0 && work <= DAGRE_BUDGET ? withDagre(sizes, links) : inRows(sizes, links, ranks);
}

function labelWidth({ label }: Link): number {
  return label.length * LABEL.characterWidth;
}

function withDagre(sizes: readonly Size[], links: readonly Link[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: GAP.x, edgesep: 14, ranksep: 28, marginx: MARGIN, marginy: MARGIN });
  sizes.forEach(({ width, height }, node) => graph.setNode(`${node}`, { width, height }));
  const edgeOf = ({ from, to, kind }: Link): { v: string; w: string; name: string } => ({
    v: `${from}`,
    w: `${to}`,
    name: kind,
  });
  for (const link of links) {
    graph.setEdge(edgeOf(link), { width: labelWidth(link), height: link.label ? LABEL.height : 0, labelpos: 'c' });
  }
  layout(graph);

  const boxes = sizes.map((size, node) => {
    const { x = 0, y = 0 } = graph.node(`${node}`);
    return { x, y, ...size };
  });
  const routes = links.map((link) => {
    const { points = [], x, y } = graph.edge(edgeOf(link));
    const bends = points.slice(1, -1);
    const labelAt = x === undefined || y === undefined ? present(points[1]) : { x, y };
    const [start, end] = [present(boxes[link.from]), present(boxes[link.to])];
    return { link, points: [port(start, bends[0] ?? end, 1), ...bends, port(end, bends.at(-1) ?? start, -1)], labelAt };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes, routes };
}

/** On the bottom or the top of a box, leaning towards where the route goes. */
function port({ x, y, width, height }: Box, towards: Point, side: 1 | -1): Point {
  const reach = width * 0.35;
  return { x: x + Math.max(-reach, Math.min((towards.x - x) / 3, reach)), y: y + (side * height) / 2 };
}

/** A row for each rank, in the program's order. A wide rank wraps, so the graph only ever grows downwards. */
function inRows(sizes: readonly Size[], links: readonly Link[], ranks: readonly number[]): GraphLayout {
  const pitch = sizes.reduce((widest, { width }) => Math.max(widest, width), 0) + GAP.x;
  const byRank = [...groupBy(ranks.keys(), (node) => present(ranks[node]))].sort(([a], [b]) => a - b);
  const columns = byRank.reduce((most, [, nodes]) => Math.max(most, Math.min(nodes.length, ROW_BOXES)), 1);
  // A link that skips rows bows out into the space at the side.
  const width = (columns + 1) * pitch;
  const boxes = new Array<Box>(sizes.length);
  let top = MARGIN;
  for (const [, nodes] of byRank) {
    for (let first = 0; first < nodes.length; first += ROW_BOXES) {
      const row = nodes.slice(first, first + ROW_BOXES);
      const height = Math.max(...row.map((node) => present(sizes[node]).height));
      row.forEach((node, column) => {
        const x = width / 2 + (column - (row.length - 1) / 2) * pitch;
        boxes[node] = { x, y: top + height / 2, ...present(sizes[node]) };
      });
      top += height + GAP.y;
    }
  }
  const routes = links.map((link) => routeBetween(link, present(boxes[link.from]), present(boxes[link.to]), pitch));
  return { width, height: top - GAP.y + MARGIN, boxes, routes };
}

function routeBetween(link: Link, start: Box, end: Box, pitch: number): Route {
  const skipsRows = end.y - start.y > (start.height + end.height) / 2 + 2 * GAP.y;
  if (!skipsRows) {
    const [from, to] = [port(start, end, 1), port(end, start, -1)];
    return { link, points: [from, to], labelAt: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } };
  }
  const x = end.x + (start.x < end.x ? -pitch : pitch) / 2;
  const [from, to] = [port(start, { x, y: 0 }, 1), port(end, { x, y: 0 }, -1)];
  const labelAt = { x, y: to.y - GAP.y / 2 };
  return { link, points: [from, { x, y: from.y + GAP.y / 2 }, labelAt, to], labelAt };
}
