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
  if (!kernel.blocks.some(hasWorkGroupBarrier)) return false;
  const sideBySide = cloneFunction(kernel);
  settleTurns(sideBySide, false);
  const funnel = funnelToExit(sideBySide);
  return (
    !funnel || [...new Divergence(funnel.fn, funnel.exit, shapesInGroup(funnel.fn)).masked].some(hasWorkGroupBarrier)
  );
}
