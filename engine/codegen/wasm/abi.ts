/**
 * How the host device calls kernels. An image is a wasm module with no data of its own. It imports `env.memory`, marked
 * as shared with a maximum of 65,536 pages, and exports the mutable global `__stack_pointer`, which each thread sets
 * once. Its DWARF line table gives the user's lines.
 *
 * Each kernel is exported under its `symbol` as `(launch, workspace, first, count) => void`:
 * - `launch` is the address of a launch record, which all threads share.
 * - A kernel over a range runs the work-items with linear ids `first` to `first + count - 1`. One with work-groups runs
 *   the groups with those linear ids, one after another.
 * - `workspace` is the address of `workspaceBytes`, aligned to 128, that belong to the calling thread.
 *
 * `SYMBOL.frame`, exported as `() => i32`, gives the bytes that a work-item keeps across a barrier.
 */
import { localMemoryBytes, type KernelInfo } from '../../ir/kernel.ts';
import { roundUp } from '../../ir/types.ts';

export const STACK_POINTER_EXPORT = '__stack_pointer';
export const FRAME_EXPORT_SUFFIX = '.frame';

/** Byte offsets of a launch record's 32-bit fields. Sizes take three, x first. */
export const LaunchRecord = {
  globalSize: 0,
  localSize: 12,
  groupCount: 24,
  /** The address of the argument block, aligned to 128. */
  arguments: 36,
  constants: 40,
  messages: 44,
  /** `frameOffset` of this launch. */
  frames: 48,
  /** 0, until only part of a work-group reaches a barrier. The kernel then stores that barrier's `barrierMark`. */
  divergence: 52,
  size: 56,
} as const;

/** A workspace holds the group's local memory, and then the frames. */
export function frameOffset(kernel: KernelInfo, groupSize: number, accessorBytes: number): number {
  return roundUp(localMemoryBytes(kernel, groupSize, accessorBytes), 128);
}

export function workspaceBytes(
  kernel: KernelInfo,
  groupSize: number,
  accessorBytes: number,
  frameBytes: number,
): number {
  return frameOffset(kernel, groupSize, accessorBytes) + frameBytes * roundUp(groupSize, 32);
}
