/**
 * How CUDA and OpenCL launch a kernel. Its entry point is `KernelInfo.symbol`, and its parameters are:
 * 1. the device's mirror of the arena, as a global pointer to the byte whose address is `LaunchBlock.heapStart`;
 * 2. the launch block, by value;
 * 3. the argument block: by value, padded to `paddedArgumentBytes`, or a global pointer unless `passesArgumentsByValue`;
 * 4. in OpenCL alone, `nativeLocalBytes` of local memory. CUDA gives that as dynamic shared memory.
 *
 * A kernel over a plain range is launched in whole groups of `rangeGroupSize`, and leaves out the work-items past its
 * range.
 */
import { localMemoryBytes, type KernelInfo } from '../../ir/kernel.ts';
import { roundUp } from '../../ir/types.ts';

/** Byte offsets of the launch block's 32-bit fields. Sizes take three, x first. */
export const LaunchBlock = {
  globalSize: 0,
  localSize: 12,
  groupCount: 24,
  /** Added to the hardware's group id, so that a grid too large for CUDA can go in parts. OpenCL ignores it. */
  firstGroup: 36,
  /** A multiple of 128, so that the mirror is aligned as the arena is. */
  heapStart: 48,
  constants: 52,
  messages: 56,
  /** A 1 that the driver's compiler cannot see. */
  one: 60,
  /** For a kernel that `mayDiverge`, the address of a word that is 0 until the kernel puts a `barrierMark` there. */
  markAddress: 64,
  /** Zeros, up to a multiple of 16 bytes. */
  padding: 68,
  size: 80,
} as const;

/** OpenCL promises room for 1,024 bytes of parameters in all. */
export function passesArgumentsByValue({ argumentBytes }: Pick<KernelInfo, 'argumentBytes'>): boolean {
  return argumentBytes <= 896;
}

/** By value, the block is aligned to 16. */
export function paddedArgumentBytes({ argumentBytes }: Pick<KernelInfo, 'argumentBytes'>): number {
  return roundUp(argumentBytes, 16);
}

/**
 * Whether OpenCL launches each work-group as one row along x. A driver may cut sub-groups along x alone, and SYCL's
 * follow the local linear id.
 */
export function hasFlatGroups({ usesSubGroups, dimensions }: KernelInfo): boolean {
  return usesSubGroups && dimensions > 1;
}

/** With room for emulated shuffles, and for the votes that schedule rounds. */
export function nativeLocalBytes(kernel: KernelInfo, groupSize: number, accessorBytes: number): number {
  const localBytesPerItem = kernel.localBytesPerItem + (kernel.usesSubGroups ? 8 : kernel.mayDiverge ? 4 : 0);
  return localMemoryBytes({ ...kernel, localBytesPerItem }, groupSize, accessorBytes);
}
