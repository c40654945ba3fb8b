/** Resolves the intrinsics that had to wait for the optimiser, and describes the kernel for the runtime. */
import { isAtomic } from '../ir/analysis/accesses.ts';
import { mayDivergeAtBarrier } from '../ir/analysis/group-uniformity.ts';
import { instructionBound } from '../ir/analysis/instruction-bound.ts';
import { memoryUseOf } from '../ir/analysis/memory-use.ts';
import { removeUnreachableBlocks } from '../ir/control-flow.ts';
import { Intrinsic } from '../ir/intrinsics.ts';
import type { Instruction, Module } from '../ir/ir.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import { extractFunctions, functionNamed, instructionsOf, isCallTo, rewriteInstructions } from '../ir/rewrite.ts';
import { F64, storeSize } from '../ir/types.ts';
import { i32 } from '../ir/values.ts';
import type { KernelEntry } from './device-unit.ts';
import { layOutLocalMemory } from './lay-out-local-memory.ts';

const STOP_ITEM = '__syclpad_stop_item';
const SUB_GROUP_SIZE = '__syclpad_sub_group_size';

export function finishKernel(module: Module, entry: KernelEntry): KernelInfo {
  const fn = functionNamed(module, entry.symbol);
  const localMemory = layOutLocalMemory(fn);
  rewriteInstructions(fn, (instruction, builder, addBlock) => {
    if (isCallTo(instruction, SUB_GROUP_SIZE)) return i32(entry.subGroupSize);
    if (!isCallTo(instruction, STOP_ITEM)) return undefined;
    builder.effect({ op: 'ret' });
    builder.block = addBlock('stopped');
    return 'drop';
  });
  removeUnreachableBlocks(fn);

  const instructions = extractFunctions(module, [entry.symbol]).functions.flatMap(instructionsOf);
  const calls = (callee: string): boolean => instructions.some((instruction) => isCallTo(instruction, callee));
  const aspects = [
    ...entry.aspects,
    ...(instructions.some(usesDouble) ? ['fp64'] : []),
    ...(instructions.some(isWideAtomic) ? ['atomic64'] : []),
  ];
  const bound = instructionBound(module, fn);
  return {
    ...entry,
    ...localMemory,
    privateBytes: instructions.reduce((sum, each) => sum + (each.op === 'alloca' ? each.size + each.align : 0), 0),
    instructionBound: bound < 2 ** 32 ? bound : undefined,
    usesSubGroups: calls(Intrinsic.subGroupShuffle) || calls(Intrinsic.subGroupBarrier),
    mayDiverge: mayDivergeAtBarrier(fn),
    writesMessages: calls(Intrinsic.messages),
    aspects: [...new Set(aspects)],
    memoryUse: memoryUseOf(fn),
  };
}

function usesDouble({ result, operands }: Instruction): boolean {
  return [result, ...operands].some(
    (value) => value?.type === F64 || (value?.type.kind === 'vector' && value.type.element === F64),
  );
}

function isWideAtomic(instruction: Instruction): boolean {
  const accessed = instruction.result ?? instruction.operands[0];
  return isAtomic(instruction) && accessed !== undefined && storeSize(accessed.type) === 8;
}
