/** Finds a divergent barrier while a kernel runs, and marks it for the agent to read. */
import { Intrinsic, WatchIntrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { lowerInstructions, type Emitter } from '../../ir/passes/emitter.ts';
import { groupSizeOf } from '../../ir/passes/local-scratch.ts';
import { instructionsOf, isCallTo } from '../../ir/rewrite.ts';
import { I1, I32, PTR } from '../../ir/types.ts';
import { constant, i32 } from '../../ir/values.ts';
import { barrierMark } from '../barrier-mark.ts';

/**
 * For hardware on which any barrier meets any other, and none waits for a work-item that has ended. Barriers are numbered
 * from 1, and each counts the work-items for every bit of its number: a set bit must get the whole group.
 */
export function countAtBarriers(fn: IrFunction, kernel: KernelInfo): void {
  const total = instructionsOf(fn).filter((each) => isCallTo(each, Intrinsic.workGroupBarrier)).length;
  let number = 0;
  lowerInstructions(fn, (instruction, emit) => {
    if (!isCallTo(instruction, Intrinsic.workGroupBarrier)) return undefined;
    number++;
    const groupSize = groupSizeOf(emit);
    let fewest = groupSize;
    for (let bit = 1; bit <= total; bit *= 2) {
      const isSet = (number & bit) !== 0;
      const count = emit.call(WatchIntrinsic.countAtBarrier, I32, [constant(I1, Number(isSet))]);
      if (isSet) fewest = emit.intrinsic('umin', fewest, count);
    }
    markIf(emit, emit.compare('ne', fewest, groupSize), () => i32(barrierMark(instruction.location, kernel)));
    return 'drop';
  });
}

/** The barrier furthest down the file wins, so that every run names the same one. */
export function markIf(emit: Emitter, condition: Value, mark: () => Value): void {
  emit.when(condition, () => {
    const operands = [emit.call(WatchIntrinsic.markAddress, PTR), mark()];
    emit.value({ op: 'atomicrmw', operation: 'umax', ordering: 'monotonic' }, I32, operands);
  });
}
