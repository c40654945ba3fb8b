/** A sign is changed through a float's bits, lest a tiny number be flushed. Arithmetic may flush its operands anyway. */
import type { Instruction, IrFunction } from '../../../ir/ir.ts';
import { FLOAT_BINARY_OPS } from '../../../ir/ir.ts';
import { instructionsOf, isCallTo, rewriteInstructions } from '../../../ir/rewrite.ts';
import { F32 } from '../../../ir/types.ts';
import { MULTIPLY_ADD } from './guard-rounding.ts';
import { Own } from './operations.ts';

/** Where only arithmetic sees the result, uses WGSL's own operations, which a GPU does for free. */
export function usePlainSigns(fn: IrFunction): void {
  const seenExactly = new Set(instructionsOf(fn).flatMap((each) => (mayFlush(each) ? [] : each.operands)));
  rewriteInstructions(fn, (instruction, builder) => {
    const { op, result, operands } = instruction;
    const callee = op === 'fneg' ? Own.minus : isCallTo(instruction, 'llvm.fabs.f32') ? Own.abs : undefined;
    return callee && result && !seenExactly.has(result) ? builder.call(callee, F32, operands) : undefined;
  });
}

function mayFlush(instruction: Instruction): boolean {
  return FLOAT_BINARY_OPS.some((op) => op === instruction.op) || isCallTo(instruction, MULTIPLY_ADD);
}
