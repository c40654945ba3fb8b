import type { Instruction } from './ir.ts';

/**
 * What a back end provides to kernel IR. `wasm/include/sycl/detail/device_intrinsics.hpp` declares these for C++ and
 * says what each means; the others there are gone after the device link.
 */
export const Intrinsic = {
  /** These six take a constant axis. */
  globalId: '__syclpad_global_id',
  globalSize: '__syclpad_global_size',
  localId: '__syclpad_local_id',
  localSize: '__syclpad_local_size',
  groupId: '__syclpad_group_id',
  groupCount: '__syclpad_group_count',
  workGroupBarrier: '__syclpad_work_group_barrier',
  subGroupBarrier: '__syclpad_sub_group_barrier',
  subGroupShuffle: '__syclpad_sub_group_shuffle',
  /** `settleTurns` answers it. */
  takesTurns: '__syclpad_takes_turns',
  /** The start of all `localMemoryBytes` of the work-group, aligned to 128. */
  localMemory: '__syclpad_local_memory',
  /** `KernelLaunch.constants`. */
  constants: '__syclpad_constants',
  /** `KernelLaunch.messages`. */
  messages: '__syclpad_messages',
} as const;

/** What the CUDA and OpenCL back ends add to a kernel that `mayDiverge`. */
export const WatchIntrinsic = {
  /** The address of the word that takes the kernel's `barrierMark`. */
  markAddress: '__syclpad_mark_address',
  /** A work-group barrier that gives how many work-items passed true to it. */
  countAtBarrier: '__syclpad_count_at_barrier',
} as const;

/** The intrinsics whose value is fixed for a work-item: those that take an axis, and those that give a pointer. */
export const AXIS_INTRINSICS = [
  Intrinsic.globalId,
  Intrinsic.globalSize,
  Intrinsic.localId,
  Intrinsic.localSize,
  Intrinsic.groupId,
  Intrinsic.groupCount,
];
export const POINTER_INTRINSICS = [Intrinsic.localMemory, Intrinsic.constants, Intrinsic.messages];
export const FIXED_FOR_AN_ITEM: readonly string[] = [...AXIS_INTRINSICS, ...POINTER_INTRINSICS];

/**
 * LLVM's floating-point intrinsics that reach a back end, as `llvm.NAME.f32` and `llvm.NAME.f64`. The device link turns
 * the others (`llvm.sin`, `llvm.pow`...) into calls to the device library.
 */
export const FLOAT_PRIMITIVES = [
  'fabs',
  'copysign',
  'sqrt',
  'floor',
  'ceil',
  'trunc',
  'rint',
  'fma',
  'fmuladd',
  'minnum',
  'maxnum',
] as const;

/** All that makes or opens an i64 once `splitInt64` has run: `make(low, high)`, `low(pair)` and `high(pair)`. */
export const PairIntrinsic = {
  make: '__syclpad_pair',
  low: '__syclpad_pair_low',
  high: '__syclpad_pair_high',
} as const;

/** `llvm.uadd.sat.i32` gives `uadd.sat`, and the name of anything but an LLVM intrinsic gives undefined. */
export function llvmIntrinsicName(callee: string): string | undefined {
  if (!callee.startsWith('llvm.')) return undefined;
  return callee.slice('llvm.'.length).replace(/(\.(v\d+)?[ifp]\d+)+$/, '');
}

/** Work-items must reach these together. */
export const GROUP_OPERATIONS: readonly string[] = [
  Intrinsic.workGroupBarrier,
  Intrinsic.subGroupBarrier,
  Intrinsic.subGroupShuffle,
];

/** The axis that a call asks about, or 0 for an intrinsic that takes none. */
export function axisOf({ operands: [axis] }: Instruction): number {
  return axis?.kind === 'constant' ? Number(axis.bits) : 0;
}
