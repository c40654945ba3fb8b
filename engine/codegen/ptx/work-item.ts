/**
 * Ids, barriers and shuffles. A CUDA block is at most 64 deep, so a work-group is launched as x by (y times z), which
 * also keeps a warp's lanes in the order of SYCL's local linear ids.
 */
import { axisOf, Intrinsic, WatchIntrinsic } from '../../ir/intrinsics.ts';
import type { InstructionOf } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { LaunchBlock } from '../native/abi.ts';
import type { PtxWriter } from './writer.ts';

export const WARP_SIZE = 32;

const LAUNCH_FIELDS: Readonly<Record<string, number>> = {
  [Intrinsic.globalSize]: LaunchBlock.globalSize,
  [Intrinsic.localSize]: LaunchBlock.localSize,
  [Intrinsic.groupCount]: LaunchBlock.groupCount,
  [Intrinsic.messages]: LaunchBlock.messages,
  [WatchIntrinsic.markAddress]: LaunchBlock.markAddress,
};

export function writeWorkItemCall(out: PtxWriter, call: InstructionOf<'call'>, kernel: KernelInfo): void {
  const axis = axisOf(call);
  const field = (offset: number): string => `[launch+${offset}]`;
  const target = (): string => out.value(resultOf(call));
  switch (call.callee) {
    case Intrinsic.groupId: {
      const inGrid = out.compute('b32', 'mov.u32', `%ctaid.${'xyz'.charAt(axis)}`);
      return out.emit(
        'add.s32',
        target(),
        inGrid,
        out.compute('b32', 'ld.param.u32', field(LaunchBlock.firstGroup + 4 * axis)),
      );
    }
    case Intrinsic.localId: {
      if (axis === 0 || kernel.dimensions === 2) return out.emit('mov.u32', target(), axis === 0 ? '%tid.x' : '%tid.y');
      const height = out.compute('b32', 'ld.param.u32', field(LaunchBlock.localSize + 4));
      return out.emit(axis === 1 ? 'rem.u32' : 'div.u32', target(), out.compute('b32', 'mov.u32', '%tid.y'), height);
    }
    case Intrinsic.workGroupBarrier:
      // Unlike `bar.sync`, this lets a warp's threads arrive apart.
      return out.emit('barrier.sync', 0);
    case WatchIntrinsic.countAtBarrier:
      return out.emit('barrier.red.popc.u32', target(), 0, out.value(operand(call, 0)));
    case Intrinsic.subGroupBarrier:
      return out.emit('bar.warp.sync', memberMask(out, kernel.subGroupSize));
    case Intrinsic.subGroupShuffle: {
      const segments = ((WARP_SIZE - kernel.subGroupSize) << 8) | (WARP_SIZE - 1);
      return out.emit(
        'shfl.sync.idx.b32',
        target(),
        out.register(operand(call, 0)),
        out.value(operand(call, 1)),
        segments,
        memberMask(out, kernel.subGroupSize),
      );
    }
    default: {
      const offset = LAUNCH_FIELDS[call.callee];
      if (offset === undefined) throw new Error(`internal error: no PTX for ${call.callee}`);
      return out.emit('ld.param.u32', target(), field(offset + 4 * axis));
    }
  }
}

/** The lanes of this thread's sub-group, of which a warp may hold several. */
function memberMask(out: PtxWriter, size: number): string {
  if (size === WARP_SIZE) return '0xffffffff';
  const firstLane = out.compute('b32', 'and.b32', out.compute('b32', 'mov.u32', '%laneid'), -size);
  return out.compute('b32', 'shl.b32', 2 ** size - 1, firstLane);
}
