import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Step } from '../../engine/driver/graph/fold.ts';
import { present } from '../../engine/expect.ts';

export const NODE_WIDTH = 184;
export const NODE_HEIGHT = 42;
const MOST_POINTS = 2500;

/** `x` and `y` give its centre. */
export interface PlacedStep extends Step, Point {}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  /** In reading order. */
  readonly steps: readonly PlacedStep[];
  /** A route has a point in the middle of each row, from the first step's to the second's. */
  readonly edges: readonly { readonly from: number; readonly to: number; readonly route: readonly Point[] }[];
  readonly lanes: readonly { readonly name: string; readonly x: number; readonly width: number }[];
}

let latest: { readonly shape: string; readonly layout: GraphLayout } | undefined;

/** The layout's work grows with its points: one for each step, and one for each row that an edge crosses. */
export function isDrawable(steps: readonly Step[]): boolean {
  const rows = rowsOf(steps);
  const spans = steps.flatMap(({ id, inputs }) =>
    inputs.map((from) => present(rows.get(id)) - present(rows.get(from))),
  );
  const lanes = new Set(steps.map(({ actions }) => actions[0].lane));
  const depth = Math.max(...rows.values());
  return spans.reduce((sum, span) => sum + span, steps.length + lanes.size * depth) <= MOST_POINTS;
}

export function layOut(steps: readonly Step[]): GraphLayout {
  // A build reports its progress many times, and its graph keeps its shape throughout.
  const shape = JSON.stringify(steps.map(({ id, inputs, actions }) => [id, inputs, actions[0].lane]));
  if (latest?.shape !== shape) latest = { shape, layout: place(steps) };
  const current = new Map(steps.map((step) => [step.id, step]));
  return { ...latest.layout, steps: latest.layout.steps.map((step) => ({ ...step, ...current.get(step.id) })) };
}

function place(steps: readonly Step[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ compound: true });
  graph.setGraph({ nodesep: 14, edgesep: 14, ranksep: 24, marginx: 10 });
  const rows = rowsOf(steps);
  const laneOf = new Map(steps.map(({ id, actions }) => [id, actions[0].lane]));
  for (const [id, lane] of laneOf) {
    graph.setNode(String(id), { width: NODE_WIDTH, height: NODE_HEIGHT });
    graph.setNode(`lane ${lane}`, { width: 0, height: 0 });
    graph.setParent(String(id), `lane ${lane}`);
  }
  const links = steps.flatMap((step) => step.inputs.map((from) => ({ from, to: step.id })));
  for (const { from, to } of links) {
    graph.setEdge(String(from), String(to), { minlen: present(rows.get(to)) - present(rows.get(from)) });
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const centreOf = (id: number | string): Point => {
    const { x = 0, y = 0 } = graph.node(String(id));
    return { x, y };
  };
  const placed = steps.map((step) => ({ ...step, ...centreOf(step.id) })).sort((a, b) => a.y - b.y || a.x - b.x);
  const route = (from: number, to: number): Point[] => {
    const bends = graph.edge(String(from), String(to)).points?.slice(1, -1) ?? [];
    const crossings = bends.filter((bend) => placed.some(({ y }) => Math.abs(y - bend.y) < 1));
    return [centreOf(from), ...crossings, centreOf(to)];
  };
  return {
    width,
    height,
    steps: placed,
    edges: links.map(({ from, to }) => ({ from, to, route: route(from, to) })),
    lanes: [...new Set(laneOf.values())].map((name) => ({
      name,
      x: centreOf(`lane ${name}`).x,
      width: graph.node(`lane ${name}`).width,
    })),
  };
}

/** Each step stands as high as its inputs allow, so that all lanes start at the top. Libraries stay by their use. */
function rowsOf(steps: readonly Step[]): Map<number, number> {
  const rows = new Map<number, number>();
  const libraries = new Set(steps.filter(({ actions }) => actions[0].isDeviceLibrary).map(({ id }) => id));
  for (const { id, inputs } of steps) {
    const row = Math.max(-1, ...inputs.map((input) => present(rows.get(input)))) + 1;
    rows.set(id, row);
    for (const input of inputs) if (libraries.delete(input)) rows.set(input, row - 1);
  }
  return rows;
}

/** Up and down follow the edges; left and right go in reading order, so that every step can be reached. */
export function stepAfterKey({ steps }: GraphLayout, current: PlacedStep, key: string): PlacedStep | undefined {
  const nearest = (candidates: PlacedStep[]): PlacedStep | undefined => {
    const distance = ({ x, y }: Point): number => Math.hypot(x - current.x, y - current.y);
    return candidates.sort((a, b) => distance(a) - distance(b))[0];
  };
  switch (key) {
    case 'ArrowUp':
      return nearest(steps.filter(({ id }) => current.inputs.includes(id)));
    case 'ArrowDown':
      return nearest(steps.filter(({ inputs }) => inputs.includes(current.id)));
    case 'ArrowLeft':
      return steps[steps.indexOf(current) - 1];
    case 'ArrowRight':
      return steps[steps.indexOf(current) + 1];
    case 'Home':
      return steps[0];
    case 'End':
      return steps.at(-1);
    default:
      return undefined;
  }
}
