import type { SourceLocation } from '../diagnostic.ts';
import type { Module } from './ir.ts';
import { roundUp } from './types.ts';

/** Sizes along x, y and z. x varies fastest, so it is SYCL's last dimension; unused axes are 1. */
export type Extent = readonly [number, number, number];

/** Every device honours these. */
export const DEFAULT_SUB_GROUP_SIZE = 32;
export const SUB_GROUP_SIZES: readonly number[] = [4, 8, 16, 32, 64];

/** What the runtime and the back ends know of a kernel besides its code. Plain data: images store it as JSON. */
export interface KernelInfo {
  /** What host code launches it by. Unlike the name, it is unique in a program. */
  readonly key: string;
  /** As DPC++ names it: `_ZTS` and the mangled name type. */
  readonly name: string;
  /** Its function in the module, and its entry point in generated code: a plain identifier. */
  readonly symbol: string;
  readonly location?: SourceLocation;
  readonly argumentBytes: number;
  readonly dimensions: 1 | 2 | 3;
  /** False for a kernel over a plain range, which asks only for its global id and size and has no barrier. */
  readonly hasWorkGroups: boolean;
  /** Already folded into the code: the kernel's required size, or the default. */
  readonly subGroupSize: number;
  readonly requiresSubGroupSize?: boolean;
  /** Whether it has a shuffle or a sub-group barrier. */
  readonly usesSubGroups: boolean;
  /** For work-items that run side by side, it cannot be proved that a whole group reaches each work-group barrier in step. */
  readonly mayDiverge?: boolean;
  readonly requiredWorkGroupSize?: Extent;
  /** Local memory that group algorithms need for each work-item: see `localMemoryBytes`. */
  readonly localBytesPerItem: number;
  /** Local memory that `group_local_memory` takes: a multiple of 128. */
  readonly localVariableBytes?: number;
  /** An upper bound on the private memory of one work-item. */
  readonly privateBytes: number;
  /** An upper bound on the instructions that one work-item runs. Absent if it may loop, or has a barrier. */
  readonly instructionBound?: number;
  /** Whether it can print or fail an assertion, and so needs `KernelLaunch.messages`. */
  readonly writesMessages: boolean;
  /** Names of `sycl::aspect` values that a device must have, such as `fp64` and `atomic64`. */
  readonly aspects: readonly string[];
  readonly memoryUse: MemoryUse;
}

/** An upper bound on the global memory that a kernel touches. */
export interface MemoryUse {
  /** The pointers in the argument block that it reads or writes through. */
  readonly pointers: readonly { readonly offset: number; readonly reads: boolean; readonly writes: boolean }[];
  /** It also uses a pointer of unknown origin, so it may read and write anything it has been given, and all USM. */
  readonly followsPointers: boolean;
}

/** The constant globals of a module. The runtime copies them into the arena, aligned to 128. */
export interface ConstantData {
  readonly bytes: Uint8Array;
  /** Offsets of the 32-bit words that point into this block: the runtime adds the block's address to each. */
  readonly relocations: readonly number[];
}

/** Linked and optimised device code: what every back end starts from. */
export interface KernelProgram {
  readonly module: Module;
  readonly kernels: readonly KernelInfo[];
  readonly constants: ConstantData;
}

export function volume(extent: Extent): number {
  return extent[0] * extent[1] * extent[2];
}

/** Per-item scratch comes first, for a whole number of 32 items, which keeps the local accessors after it aligned. */
export function localMemoryBytes(kernel: KernelInfo, groupSize: number, accessorBytes: number): number {
  return kernel.localBytesPerItem * roundUp(groupSize, 32) + (kernel.localVariableBytes ?? 0) + accessorBytes;
}
