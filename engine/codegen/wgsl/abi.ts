/**
 * What a generated shader expects of the device that dispatches it.
 *
 * A pointer is a 32-bit address. One at or above `GLOBAL_FLOOR` is in the arena, whose mirror is the heap: one or more
 * storage buffers, called banks. Those below are ours, and say by their value which memory they point into.
 */
import type { SourceLocation } from '../../diagnostic.ts';
import type { Extent } from '../../ir/kernel.ts';

export const ENTRY_POINT = 'main';

/** On any adapter: work-items share invocations where it allows fewer. */
export const MAX_GROUP_SIZE = 1024;

/** The runtime's `ARENA_FLOOR`. */
export const GLOBAL_FLOOR = 8 << 20;

/** Where the memories that are not global appear among addresses. */
export const Window = {
  arguments: { address: 1 << 16, size: (1 << 20) - (1 << 16) },
  local: { address: 1 << 20, size: 1 << 20 },
  private: { address: 2 << 20, size: GLOBAL_FLOOR - (2 << 20) },
} as const;

/** All in group 0. The banks follow one another from `firstBank`. */
export const Binding = { launch: 0, scratch: 1, firstBank: 2 } as const;

/** Indices of the 32-bit words of a launch record. Extents take three, x first. */
export const LaunchWord = {
  globalSize: 0,
  /** The word address at which the heap starts. */
  heapStart: 3,
  groupCount: 4,
  constants: 7,
  /** A launch may take several dispatches: this is the id of the first group of this one. */
  firstGroup: 8,
  messages: 11,
  /** A zero that the driver's compiler cannot see. */
  zero: 12,
  /** Tells this shader's marks in the scratch buffer from another's. Its low `POINT_BITS` are zero. */
  tag: 13,
  arguments: 16,
} as const;

/** The scratch buffer starts with the locks of 64-bit atomics, which are zero between dispatches. */
export const LOCK_COUNT = 1024;
/** Follows the locks. When only part of a group reaches a barrier, it gets the launch's tag plus the resume point. */
export const DIVERGENCE_WORD = LOCK_COUNT;
export const POINT_BITS = 15;
/** Gets the launch's tag plus one when an invocation has taken `ShaderLimits.steps`. */
export const OVERDUE_WORD = DIVERGENCE_WORD + 1;
/** Where the groups' own scratch memory starts, on a cache line. */
export const SCRATCH_HEAD_WORDS = LOCK_COUNT + 32;

/** The adapter's limits that shape a shader. */
export interface ShaderLimits {
  readonly invocations: number;
  readonly workgroupSize: Extent;
  readonly workgroupBytes: number;
  readonly uniformBytes: number;
  /** At most 2 ** 31, and only where nothing else can end a kernel: see `emit/step-budget.ts`. */
  readonly steps?: number;
}

/** Everything besides the kernel that a shader's text depends on. */
export interface ShaderVariant {
  /** The work-items of a group. For a kernel over a plain range, `rangeGroupSize` chooses it. */
  readonly groupSize: Extent;
  readonly localAccessorBytes: number;
  /** Values that the shader may take for granted, by the index of their word in the arguments: see `layoutWords`. */
  readonly fixedArguments: ReadonlyMap<number, number>;
  readonly banks: number;
  /** With several banks, each but the last holds 2 to this power of words. */
  readonly bankShift: number;
  readonly limits: ShaderLimits;
}

export interface Shader {
  readonly code: string;
  /** The size of a launch record, and how it is bound. */
  readonly launchBytes: number;
  readonly launchBinding: 'uniform' | 'read-only-storage';
  /** What each group of a dispatch needs in the scratch buffer, after its head. */
  readonly scratchBytesPerGroup: number;
  readonly hasStepBudget: boolean;
  /** By resume point. Empty unless it runs in rounds: WGSL's own barriers have been proved uniform. */
  readonly barriers: ReadonlyMap<number, SourceLocation | undefined>;
}
