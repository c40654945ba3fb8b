/** Places a task graph from top to bottom. */
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { present } from '../expect.ts';
import { labelWidth, MARGIN, NODE_GAP, port, type GraphLayout, type Size } from './graph-geometry.ts';
import { layOutInRows } from './graph-rows.ts';
import type { Link } from './task-graph.ts';

/** dagre's time grows with the nodes and with the ranks that links cross. Past this, rows are the only quick way. */
const DAGRE_BUDGET = 400;
const LABEL_HEIGHT = 16;

/** Every link leads to a later node. */
export function layOutGraph(sizes: readonly Size[], links: readonly Link[]): GraphLayout {
  const ranks = sizes.map(() => 0);
  const rankOf = (node: number): number => present(ranks[node]);
  for (const { from, to } of links.toSorted((a, b) => a.to - b.to)) ranks[to] = Math.max(rankOf(to), rankOf(from) + 1);
  const work = links.reduce((sum, { from, to }) => sum + rankOf(to) - rankOf(from), sizes.length);
  return work > 0 && work <= DAGRE_BUDGET ? withDagre(sizes, links) : layOutInRows(sizes, links, ranks);
}

function withDagre(sizes: readonly Size[], links: readonly Link[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: NODE_GAP, edgesep: 14, ranksep: 28, marginx: MARGIN, marginy: MARGIN });
  sizes.forEach(({ width, height }, node) => graph.setNode(`${node}`, { width, height }));
  const edgeOf = ({ from, to, kind }: Link): { v: string; w: string; name: string } => ({
    v: `${from}`,
    w: `${to}`,
    name: kind,
  });
  for (const link of links) {
    graph.setEdge(edgeOf(link), { width: labelWidth(link), height: link.label ? LABEL_HEIGHT : 0, labelpos: 'c' });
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
