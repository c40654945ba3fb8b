import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { ActionReport } from '../../engine/driver/result.ts';
import { present } from '../../engine/expect.ts';

export const NODE_WIDTH = 184;
export const NODE_HEIGHT = 42;

/** One box of the drawing: an action, or device libraries folded together. It has the id of its first action. */
export interface Step {
  readonly id: number;
  readonly actions: readonly [ActionReport, ...ActionReport[]];
  readonly inputs: readonly number[];
}

/** `x` and `y` give its centre. */
export interface PlacedStep extends Step, Point {}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  /** In reading order. */
  readonly steps: readonly PlacedStep[];
  readonly edges: readonly { readonly from: number; readonly to: number; readonly points: readonly Point[] }[];
}

/** The libraries of a lane that feed the same action become one step. */
export function foldLibraries(actions: readonly ActionReport[]): Step[] {
  const groups = new Map<string, [ActionReport, ...ActionReport[]]>();
  const stepOf = new Map<number, number>();
  const consumerOf = (id: number): number | undefined => {
    const consumer = actions.find(({ inputs }) => inputs.includes(id));
    return consumer?.isDeviceLibrary ? consumerOf(consumer.id) : consumer?.id;
  };
  for (const action of actions) {
    const key = action.isDeviceLibrary ? `${action.lane} into ${String(consumerOf(action.id))}` : String(action.id);
    const group = groups.get(key);
    if (group) group.push(action);
    else groups.set(key, [action]);
    stepOf.set(action.id, group?.[0].id ?? action.id);
  }
  return [...groups.values()].map((group) => {
    const { id } = group[0];
    const inputs = new Set(group.flatMap((action) => action.inputs.map((input) => present(stepOf.get(input)))));
    inputs.delete(id);
    return { id, actions: group, inputs: [...inputs] };
  });
}

export function layOut(steps: readonly Step[]): GraphLayout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ align: 'UL', nodesep: 28, edgesep: 16, ranksep: 20, marginx: 20, marginy: 16 });
  for (const { id } of steps) graph.setNode(String(id), { width: NODE_WIDTH, height: NODE_HEIGHT });
  const links = steps.flatMap((step) => step.inputs.map((from) => ({ from, to: step.id })));
  // A heavy edge is kept short and straight, which draws each run of steps as a column.
  for (const { id, inputs } of steps) {
    for (const input of inputs) graph.setEdge(String(input), String(id), { weight: inputs.length === 1 ? 4 : 1 });
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  const placed = steps.map((step) => {
    const { x = 0, y = 0 } = graph.node(String(step.id));
    return { ...step, x, y };
  });
  return {
    width,
    height,
    steps: placed.sort((a, b) => a.y - b.y || a.x - b.x),
    edges: links.map((link) => ({ ...link, points: graph.edge(String(link.from), String(link.to)).points ?? [] })),
  };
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
