import { entryOf, reversePostorder, successorsOf } from '../control-flow.ts';
import { GROUP_OPERATIONS } from '../intrinsics.ts';
import type { Instruction, IrFunction, Module } from '../ir.ts';
import { instructionsOf } from '../rewrite.ts';
import { bulkOperationOf } from './accesses.ts';

/** At most how many instructions a call of the function runs. Infinite if it may loop, or waits at a barrier. */
export function instructionBound(module: Module, fn: IrFunction): number {
  if (hasLoop(fn)) return Infinity;
  const costOf = (instruction: Instruction): number => {
    if (instruction.op !== 'call') return 1;
    if (GROUP_OPERATIONS.includes(instruction.callee)) return Infinity;
    if (bulkOperationOf(instruction)) {
      const length = instruction.operands[2];
      return length?.kind === 'constant' ? Number(length.bits) : Infinity;
    }
    const callee = module.functions.find(({ name }) => name === instruction.callee);
    return callee ? instructionBound(module, callee) : 1;
  };
  return instructionsOf(fn).reduce((sum, instruction) => (sum < Infinity ? sum + costOf(instruction) : sum), 0);
}

export function hasLoop(fn: IrFunction): boolean {
  const passed = new Set();
  return reversePostorder(entryOf(fn)).some((block) => {
    passed.add(block);
    return successorsOf(block).some((next) => passed.has(next));
  });
}
