/** A task graph once it has been placed. Positions are pixels, and a box's is that of its centre. */
import type { Link } from './task-graph.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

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

export const MARGIN = 20;
export const NODE_GAP = 28;
const LABEL_CHARACTER_WIDTH = 6;

export function labelWidth({ label }: Link): number {
  return label.length * LABEL_CHARACTER_WIDTH;
}

/** On the bottom or the top of a box, leaning towards where the route goes. */
export function port({ x, y, width, height }: Box, towards: Point, side: 1 | -1): Point {
  const reach = width * 0.35;
  return { x: x + Math.max(-reach, Math.min((towards.x - x) / 3, reach)), y: y + (side * height) / 2 };
}
