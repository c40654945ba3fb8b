import { present } from '../../expect.ts';
import { predecessorMap, successorsOf } from '../control-flow.ts';
import { GROUP_OPERATIONS } from '../intrinsics.ts';
import type { Block, IrFunction } from '../ir.ts';
import type { Dominators } from './dominators.ts';
import { naturalLoops } from './loops.ts';

/** Where each block goes in structured code. One that is in no list here sits at its only forward edge. */
export interface Placement {
  /** For each loop header, the blocks that come after the loop, in order. */
  readonly afterLoop: ReadonlyMap<Block, readonly Block[]>;
  /** For each block, those that come after its branches have met again, in order. */
  readonly afterBranch: ReadonlyMap<Block, readonly Block[]>;
}

export function placeBlocks(fn: IrFunction, dominators: Dominators): Placement {
  const predecessors = predecessorMap(fn);
  const loops = [...naturalLoops(fn, dominators)];
  const afterLoop = new Map(loops.map(([header]) => [header, new Array<Block>()]));
  const afterBranch = new Map(fn.blocks.map((block) => [block, new Array<Block>()]));
  for (const block of dominators.order) {
    const parent = dominators.parentOf(block);
    if (!parent) continue;
    const isMerge = present(predecessors.get(block)).filter((from) => !dominators.dominates(block, from)).length > 1;
    const outermostLeft = loops.find(([, body]) => body.has(parent) && !body.has(block));
    if (outermostLeft) {
      const [header, body] = outermostLeft;
      if (isMerge || !isBriefExit(block, body, dominators)) afterLoop.get(header)?.push(block);
    } else if (isMerge) {
      afterBranch.get(parent)?.push(block);
    }
  }
  return { afterLoop, afterBranch };
}

/** Whether it reads best inside the loop that it leaves, as in `if (found) { result = i; break; }`. */
function isBriefExit(block: Block, loop: ReadonlySet<Block>, dominators: Dominators): boolean {
  const successors = successorsOf(block);
  return (
    dominators.subtreeSize(block) === 1 &&
    successors.length <= 1 &&
    !successors.some((next) => dominators.dominates(next, block)) &&
    // Work-items that leave a loop at different times meet again only after it.
    !block.instructions.some((each) => each.op === 'call' && GROUP_OPERATIONS.includes(each.callee)) &&
    [...loop].flatMap(successorsOf).some((next) => next !== block && !loop.has(next))
  );
}
