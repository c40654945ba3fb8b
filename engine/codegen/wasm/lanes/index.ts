/**
 * Runs neighbouring work-items as the lanes of a vector. LLVM vectorises only an innermost loop, so without this a kernel
 * with a loop or a barrier of its own would run one work-item at a time.
 */
import type { IrFunction } from '../../../ir/ir.ts';
import { removeDeadCode } from '../../../ir/passes/remove-dead-code.ts';
import { isBarrier } from '../../../ir/passes/split-barriers.ts';
import { instructionsOf } from '../../../ir/rewrite.ts';
import { Divergence } from './divergence.ts';
import { writeLanes } from './lane-flow.ts';
import { prepareForLanes } from './prepare.ts';
import { areLanesWorthIt, MOST_INSTRUCTIONS } from './worth.ts';

export { LANES } from './shapes.ts';

/**
 * A kernel that does the work of `LANES` work-items along the first axis, from the one whose ids it is given. Undefined
 * where that cannot be done, or would not pay.
 */
export function inLanes(kernel: IrFunction, isWorthIt = areLanesWorthIt): IrFunction | undefined {
  const prepared = instructionsOf(kernel).length <= MOST_INSTRUCTIONS ? prepareForLanes(kernel) : undefined;
  if (!prepared) return undefined;
  const divergence = new Divergence(prepared.fn, prepared.exit);
  const partsAtBarrier = [...divergence.masked].some(({ instructions }) => instructions.some(isBarrier));
  if (partsAtBarrier || !isWorthIt(prepared.fn, divergence)) return undefined;
  const fn = writeLanes(prepared.fn, divergence);
  removeDeadCode(fn);
  return fn;
}
