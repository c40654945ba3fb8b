import { Intrinsic } from '../intrinsics.ts';
import type { IrFunction, Value } from '../ir.ts';
import type { KernelInfo } from '../kernel.ts';
import { instructionsOf, isCallTo, operand, rewriteInstructions } from '../rewrite.ts';
import { I32, PTR } from '../types.ts';
import { i32 } from '../values.ts';
import { groupSizeOf, localLinearIdOf, reserveLocalScratch } from './local-scratch.ts';

const SLOT_BYTES = 4;

/** Exchanges values through local memory, between sub-group barriers. Gives the kernel with its new need of memory. */
export function emulateShuffles(fn: IrFunction, kernel: KernelInfo): KernelInfo {
  if (!instructionsOf(fn).some((instruction) => isCallTo(instruction, Intrinsic.subGroupShuffle))) return kernel;
  reserveLocalScratch(fn, SLOT_BYTES);
  rewriteInstructions(fn, (instruction, builder) => {
    if (!isCallTo(instruction, Intrinsic.subGroupShuffle)) return undefined;
    const slots = builder.call(Intrinsic.localMemory, PTR);
    const slot = (item: Value): Value => builder.offset(slots, builder.binary('mul', item, i32(SLOT_BYTES)));
    const own = localLinearIdOf(builder);
    const lane = builder.binary('and', operand(instruction, 1), i32(kernel.subGroupSize - 1));
    const asked = builder.binary('or', builder.binary('and', own, i32(-kernel.subGroupSize)), lane);
    const source = builder.select(builder.compare('ult', asked, groupSizeOf(builder)), asked, own);

    builder.store(operand(instruction, 0), slot(own));
    builder.effect({ op: 'call', callee: Intrinsic.subGroupBarrier });
    const value = builder.load(I32, slot(source));
    builder.effect({ op: 'call', callee: Intrinsic.subGroupBarrier });
    return value;
  });
  return { ...kernel, localBytesPerItem: kernel.localBytesPerItem + SLOT_BYTES };
}
