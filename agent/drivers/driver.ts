/** What the agent needs of CUDA and of OpenCL. */
import type { AgentDevice, Failure } from '../../engine/agent/protocol.ts';
import type { GroupLimits } from '../../engine/codegen/range-groups.ts';
import type { Extent } from '../../engine/ir/kernel.ts';

/** A driver's own pointer or id. */
export type Handle = bigint;

export interface FoundDevice {
  readonly description: AgentDevice;
  open(): NativeDevice;
}

/** As `engine/codegen/native/abi.ts` describes. */
export interface NativeLaunch {
  readonly kernel: Handle;
  readonly heap: Handle;
  /** The driver fills in `firstGroup`. */
  readonly launchBlock: Buffer;
  readonly arguments: Uint8Array | Handle;
  readonly groupCount: Extent;
  readonly localSize: Extent;
  readonly flatGroups: boolean;
  readonly localBytes: number;
}

/** Work happens in order. Nothing needs to be freed at the end: the process goes. */
export interface NativeDevice {
  allocate(size: number): Handle;
  free(memory: Handle): void;
  /** `bytes` may be used again at once. */
  write(memory: Handle, offset: number, bytes: Uint8Array): void;
  read(memory: Handle, offset: number, into: Uint8Array): void;
  copy(from: Handle, fromOffset: number, to: Handle, toOffset: number, size: number): void;
  load(code: Uint8Array, format: AgentDevice['format']): Handle;
  kernelOf(program: Handle, symbol: string): Handle;
  /** Absent where the code itself sees to it that a group of `RANGE_GROUP_ITEMS` fits. */
  largestGroup?(kernel: Handle): GroupLimits;
  /** Gives a function that waits for it to end, and says how many milliseconds it took. */
  launch(launch: NativeLaunch): () => number;
  finish(): void;
}

export class DeviceError extends Error {
  constructor(
    readonly error: Failure['error'],
    message: string,
  ) {
    super(message);
  }
}
