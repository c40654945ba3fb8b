/** How a GPU cuts a plain range into groups. */
import { volume, type Extent } from '../ir/kernel.ts';

export const RANGE_GROUP_ITEMS = 256;
/** Long enough to coalesce, and short enough to leave a group several rows, which share cached data. */
const ROW = 32;

export interface GroupLimits {
  readonly items: number;
  readonly sides: Extent;
}

/** CUDA allows at least this. */
const USUAL_LIMITS: GroupLimits = { items: RANGE_GROUP_ITEMS, sides: [RANGE_GROUP_ITEMS, RANGE_GROUP_ITEMS, 64] };

/** The sides are powers of two. Each shape costs WebGPU a shader, so all 1-D ranges but one item share theirs. */
export function rangeGroupSize(globalSize: Extent, { items, sides } = USUAL_LIMITS): Extent {
  const [width, height, depth] = globalSize;
  const most = Math.min(RANGE_GROUP_ITEMS, items);
  const cover = (size: number, ...limits: number[]): number =>
    2 ** Math.min(Math.ceil(Math.log2(size)), Math.floor(Math.log2(Math.min(...limits))));
  if (volume(globalSize) === 1) return [1, 1, 1];
  if (height === 1 && depth === 1) return [cover(most, most, sides[0]), 1, 1];
  const row = cover(width, ROW, most, sides[0]);
  const y = cover(height, most / row, sides[1]);
  const z = cover(depth, most / row / y, sides[2]);
  return [cover(width, most / y / z, sides[0]), y, z];
}
