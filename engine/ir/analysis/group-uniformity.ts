/** What all the work-items of a group are sure to have in common. */
import { Intrinsic } from '../intrinsics.ts';
import type { Block, IrFunction } from '../ir.ts';
import { funnelToExit } from '../passes/funnel-to-exit.ts';
import { settleTurns } from '../passes/settle-turns.ts';
import { cloneFunction, isCallTo } from '../rewrite.ts';
import { accessesOf, pointersPassedBy } from './accesses.ts';
import { Divergence, type ShapeRule, UNIFORM } from './divergence.ts';
import { loadsOrderedByAtomics } from './ordered-loads.ts';

/** Work-items that read one address without a race read one value, unless atomic operations order them. */
export function shapesInGroup(kernel: IrFunction): ShapeRule {
  const orderedLoads = loadsOrderedByAtomics(kernel);
  return (instruction, shapeOf) => {
    const isOwn =
      orderedLoads.has(instruction) ||
      instruction.op === 'alloca' ||
      isCallTo(instruction, Intrinsic.localId) ||
      isCallTo(instruction, Intrinsic.globalId) ||
      pointersPassedBy(instruction).length > 0 ||
      (instruction.op === 'load' && (instruction.ordering !== undefined || instruction.volatile === true)) ||
      accessesOf(instruction).some(({ writes }) => writes);
    return isOwn || instruction.operands.some((value) => shapeOf(value) !== UNIFORM) ? 'varying' : UNIFORM;
  };
}

export function hasWorkGroupBarrier({ instructions }: Block): boolean {
  return instructions.some((each) => isCallTo(each, Intrinsic.workGroupBarrier));
}

/** As `KernelInfo.mayDiverge` has it. */
export function mayDivergeAtBarrier(kernel: IrFunction): boolean {
  return blocksOutOfStep(kernel, hasWorkGroupBarrier).some(
    ({ isMasked, isInRaggedLoop }) => isMasked || isInRaggedLoop,
  );
}

export function shufflesInRaggedLoop(kernel: IrFunction): boolean {
  const hasShuffle = ({ instructions }: Block): boolean =>
    instructions.some((each) => isCallTo(each, Intrinsic.subGroupShuffle));
  return blocksOutOfStep(kernel, hasShuffle).some(({ isInRaggedLoop }) => isInRaggedLoop);
}

/**
 * For each block that `matters`. A loop is ragged if work-items may go round it apart. LLVM makes one of a loop that ends and
 * starts with `if (leader)`: the others go straight back. All still meet, but a driver that runs them as vectors loses that.
 */
function blocksOutOfStep(
  kernel: IrFunction,
  matters: (block: Block) => boolean,
): { isMasked: boolean; isInRaggedLoop: boolean }[] {
  if (!kernel.blocks.some(matters)) return [];
  const sideBySide = cloneFunction(kernel);
  settleTurns(sideBySide, false);
  const funnel = funnelToExit(sideBySide);
  if (!funnel) return [{ isMasked: true, isInRaggedLoop: true }];
  const { masked, loops, predecessors } = new Divergence(funnel.fn, funnel.exit, shapesInGroup(funnel.fn));
  const ragged = [...loops].filter(([header, body]) =>
    predecessors.get(header)?.some((from) => body.has(from) && masked.has(from)),
  );
  return funnel.fn.blocks
    .filter(matters)
    .map((block) => ({ isMasked: masked.has(block), isInRaggedLoop: ragged.some(([, body]) => body.has(block)) }));
}
