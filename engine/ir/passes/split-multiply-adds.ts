import { llvmIntrinsicName } from '../intrinsics.ts';
import type { IrFunction } from '../ir.ts';
import { operand, resultOf, rewriteInstructions } from '../rewrite.ts';
import type { Type } from '../types.ts';

/** What clang allows to be fused becomes a product and a sum, in the types that a device does not fuse. */
export function splitMultiplyAdds(fn: IrFunction, types: readonly Type[]): void {
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op !== 'call' || llvmIntrinsicName(instruction.callee) !== 'fmuladd') return undefined;
    if (!types.includes(resultOf(instruction).type)) return undefined;
    const product = builder.binary('fmul', operand(instruction, 0), operand(instruction, 1));
    return builder.binary('fadd', product, operand(instruction, 2));
  });
}
