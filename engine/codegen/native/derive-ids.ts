import { axisOf, Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { queryAxis } from '../../ir/passes/local-scratch.ts';
import { isCallTo, rewriteInstructions } from '../../ir/rewrite.ts';
import { i32 } from '../../ir/values.ts';

const IDS: readonly string[] = [Intrinsic.globalId, Intrinsic.localId, Intrinsic.groupId];
const SIZES: readonly string[] = [Intrinsic.globalSize, Intrinsic.localSize, Intrinsic.groupCount];

/** Leaves no call for a global id, and none about an axis that the kernel lacks. */
export function deriveIds(fn: IrFunction, { dimensions }: KernelInfo): void {
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op !== 'call' || ![...IDS, ...SIZES].includes(instruction.callee)) return undefined;
    const axis = axisOf(instruction);
    if (axis >= dimensions) return i32(SIZES.includes(instruction.callee) ? 1 : 0);
    if (!isCallTo(instruction, Intrinsic.globalId)) return undefined;
    const start = builder.binary(
      'mul',
      queryAxis(builder, Intrinsic.groupId, axis),
      queryAxis(builder, Intrinsic.localSize, axis),
    );
    return builder.binary('add', start, queryAxis(builder, Intrinsic.localId, axis));
  });
}
