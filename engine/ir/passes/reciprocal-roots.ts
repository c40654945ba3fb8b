import type { IrFunction } from '../ir.ts';
import { definitionsOf, isCallTo, rewriteInstructions } from '../rewrite.ts';
import { F32 } from '../types.ts';
import { removeDeadCode } from './remove-dead-code.ts';

/** `float (float)`, within 2 ULP. LLVM has no such intrinsic, but under this name our passes know that it is pure. */
export const RECIPROCAL_ROOT = 'llvm.rsqrt.f32';

const ONE = 0x3f800000n;

/** For a target with an instruction for `sycl::rsqrt`, which the headers write as a division marked `arcp`. */
export function useReciprocalRoots(fn: IrFunction): void {
  const definitions = definitionsOf(fn);
  rewriteInstructions(fn, ({ op, flags, operands: [dividend, divisor] }, builder) => {
    if (op !== 'fdiv' || !flags?.includes('arcp') || dividend?.kind !== 'constant' || dividend.bits !== ONE) return;
    const root = divisor?.kind === 'register' ? definitions.get(divisor) : undefined;
    return root && isCallTo(root, 'llvm.sqrt.f32') ? builder.call(RECIPROCAL_ROOT, F32, root.operands) : undefined;
  });
  removeDeadCode(fn);
}
