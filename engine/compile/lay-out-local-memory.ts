/** Gives group algorithms and `group_local_memory` their places in local memory, ahead of the local accessors. */
import { errorAt } from '../diagnostic.ts';
import { Intrinsic } from '../ir/intrinsics.ts';
import type { Instruction, IrFunction } from '../ir/ir.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import { reserveLocalScratch } from '../ir/passes/local-scratch.ts';
import { instructionsOf, isCallTo, operand, rewriteInstructions } from '../ir/rewrite.ts';
import { PTR, roundUp } from '../ir/types.ts';
import { i32 } from '../ir/values.ts';

export const GROUP_SCRATCH = '__syclpad_group_scratch';
export const SUB_GROUP_SCRATCH = '__syclpad_sub_group_scratch';
export const LOCAL_VARIABLE = '__syclpad_local_variable';
export const LOCAL_ALIGNMENT = 128;

/** Each step takes the start of local memory, and moves up all that the earlier ones placed. */
export function layOutLocalMemory(fn: IrFunction): Pick<KernelInfo, 'localBytesPerItem' | 'localVariableBytes'> {
  const localVariableBytes = placeVariables(fn);
  const localBytesPerItem = placeScratch(fn, SUB_GROUP_SCRATCH) + placeScratch(fn, GROUP_SCRATCH);
  return { localBytesPerItem, localVariableBytes };
}

function placeVariables(fn: IrFunction): number {
  const offsets = new Map<Instruction, number>();
  let end = 0;
  for (const call of callsTo(fn, LOCAL_VARIABLE)) {
    // Devices without byte stores then never share a word between two variables.
    const offset = roundUp(end, Math.max(constantArgument(call, 1), 4));
    offsets.set(call, offset);
    end = offset + constantArgument(call, 0);
  }
  if (end === 0) return 0;

  const bytes = roundUp(end, LOCAL_ALIGNMENT);
  rewriteInstructions(fn, (instruction, builder) => {
    const offset = isCallTo(instruction, Intrinsic.localMemory) ? bytes : offsets.get(instruction);
    return offset === undefined ? undefined : builder.offset(builder.call(Intrinsic.localMemory, PTR), i32(offset));
  });
  return bytes;
}

function placeScratch(fn: IrFunction, intrinsic: string): number {
  const bytesPerItem = roundUp(Math.max(0, ...callsTo(fn, intrinsic).map((call) => constantArgument(call, 0))), 4);
  if (bytesPerItem === 0) return 0;

  reserveLocalScratch(fn, bytesPerItem);
  rewriteInstructions(fn, (instruction, builder) => {
    if (!isCallTo(instruction, intrinsic)) return undefined;
    const start = builder.call(Intrinsic.localMemory, PTR);
    const item = instruction.operands[1];
    return item ? builder.offset(start, builder.binary('mul', item, i32(bytesPerItem))) : start;
  });
  return bytesPerItem;
}

function callsTo(fn: IrFunction, callee: string): Instruction[] {
  return instructionsOf(fn).filter((instruction) => isCallTo(instruction, callee));
}

export function constantArgument(call: Instruction, index: number): number {
  const value = operand(call, index);
  if (value.kind !== 'constant')
    throw errorAt('unsupported', 'a group function needs a constant amount of local memory', call.location);
  return Number(value.bits);
}
