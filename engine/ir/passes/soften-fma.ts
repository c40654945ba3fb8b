import type { IrFunction } from '../ir.ts';
import { instructionsOf, isCallTo } from '../rewrite.ts';

/** The device library's, in integer arithmetic. */
export const SOFT_FMA = 'fmaf';

export function usesFloatFma(fn: IrFunction): boolean {
  return instructionsOf(fn).some((each) => each.op === 'call' && /^llvm\.fma\.(v\d+)?f32$/.test(each.callee));
}

export function softenFma(fn: IrFunction): void {
  for (const instruction of instructionsOf(fn))
    if (isCallTo(instruction, 'llvm.fma.f32')) instruction.callee = SOFT_FMA;
}
