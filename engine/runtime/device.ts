/** The contract between the SYCL runtime and the devices that run its commands. All the data in it can be posted. */
import type { Diagnostic } from '../diagnostic.ts';
import type { DeviceImage } from '../formats/image.ts';
import type { Extent, KernelInfo } from '../ir/kernel.ts';
import type { BackendName } from './backends.ts';

export type { BackendName };

/** What a listing can say of a device, and all that selection looks at. */
export interface DeviceIdentity {
  readonly backend: BackendName;
  readonly type: 'cpu' | 'gpu' | 'accelerator';
  readonly name: string;
  readonly vendor: string;
  readonly vendorId: number;
  readonly version: string;
  readonly driverVersion: string;
  /** Devices of one backend with the same platform name share a platform. */
  readonly platform: { readonly name: string; readonly vendor: string; readonly version: string };
  /** It stands for hardware that is not there, and its kernels run on `native_cpu`. */
  readonly simulated: boolean;
  /** A GPU adapter that runs on the CPU, such as SwiftShader. */
  readonly software: boolean;
  /** A GPU's, where it is known: `sm_80`, `gfx90a`, `pvc`. */
  readonly architecture?: string;
  readonly architectureIsAssumed?: boolean;
  /** Its number within its backend, where a listing gave one. Otherwise its place counts. */
  readonly number?: number;
  /** How many sub-devices it has, and then how many each of those has. */
  readonly parts?: readonly number[];
}

export interface DeviceDescription extends DeviceIdentity {
  readonly emulatesDouble: boolean;
  readonly computeUnits: number;
  readonly maxWorkGroupSize: number;
  readonly localMemoryBytes: number;
  readonly globalMemoryBytes: number;
  readonly maxAllocationBytes: number;
}

/** The arena never lies below this address (the host's stack does), so a back end may tag other pointers there. */
export const ARENA_FLOOR = 8 << 20;

/** A stretch of the program's address space. */
export interface Span {
  readonly address: number;
  readonly size: number;
}

export interface KernelLaunch {
  /** The index of an image that a `load` operation gave this device. */
  readonly image: number;
  readonly kernel: KernelInfo;
  readonly arguments: Uint8Array;
  /** Never empty, and at most 2^32 - 1 work-items. */
  readonly globalSize: Extent;
  /** Present when the kernel has work-groups. It divides `globalSize` and is within the device's limit. */
  readonly localSize?: Extent;
  /** The bytes of all local accessors. */
  readonly localAccessorBytes: number;
  /** The arena address of the image's constant data. */
  readonly constants: number;
  /** The arena address of the launch's message buffer, or 0. */
  readonly messages: number;
}

/**
 * A device with memory of its own mirrors the arena at the same addresses, and gets every kind of operation. One that
 * shares the host's memory gets `load` and `launch` alone. Addresses and sizes need not be aligned.
 *
 * `host` is a span of the program's memory, or bytes from `ProgramMemory.allocateBytes`. The runtime leaves it alone
 * until the submission has ended.
 */
export type DeviceOperation =
  | { readonly kind: 'load'; readonly index: number; readonly image: DeviceImage }
  /** From now on the mirror covers `span` too, and keeps what it held. After a failure, `span` may be narrower. */
  | { readonly kind: 'reserve'; readonly span: Span }
  | { readonly kind: 'write'; readonly address: number; readonly host: Span | Uint8Array }
  | { readonly kind: 'read'; readonly address: number; readonly host: Span | Uint8Array }
  | { readonly kind: 'copy'; readonly from: Span; readonly to: number }
  | { readonly kind: 'fill'; readonly span: Span; readonly pattern: Uint8Array }
  | { readonly kind: 'launch'; readonly launch: KernelLaunch };

export interface DeviceFailure {
  /** `fatal` ends the program, as a trap in a kernel does. The others name the `sycl::errc` that the program sees. */
  readonly error: 'fatal' | 'runtime' | 'build' | 'memory_allocation' | 'nd_range' | 'kernel_not_supported';
  readonly diagnostic: Diagnostic;
}

export interface DeviceOutcome {
  /** How long each launch that ended took, in order, in milliseconds. */
  readonly launchMs: readonly number[];
  /** When each of them started, by `performance.timeOrigin + performance.now()`, if the device can tell. */
  readonly launchStarts?: readonly number[];
  /** The device could time them only together, and `launchMs` are shares of that. */
  readonly launchesShareTime?: boolean;
  /** How long the whole submission took, and how much of that went on loading and compiling kernels. */
  readonly busyMs?: number;
  readonly prepareMs?: number;
  /** Code that the device generated in order to run these launches, for the page to show. */
  readonly generated?: readonly GeneratedCode[];
  readonly warnings?: readonly Diagnostic[];
  /** The operations after the one that failed did not run. */
  readonly failure?: DeviceFailure;
}

export interface GeneratedCode {
  readonly kernel: string;
  readonly language: 'wgsl' | 'opencl-c';
  readonly text: string;
}

export interface Submission {
  /** Never blocks. Gives the outcome once every operation has ended. */
  poll(): DeviceOutcome | undefined;
}

/** A device as the runtime sees it, on the program's thread. Operations run in the order of their submission. */
export interface Device {
  readonly description: DeviceDescription;
  readonly sharesHostMemory: boolean;
  /** Never blocks. */
  submit(operations: readonly DeviceOperation[]): Submission;
  /** Only a device that shares the host's memory has one. */
  readonly direct?: DirectLauncher;
}

/** Runs a launch on the program's own thread, where that takes less time than handing it over would. */
export interface DirectLauncher {
  /** Whether the device is idle, and the launch is sure to end at once. */
  accepts(launch: KernelLaunch): boolean;
  /** A failure is fatal. */
  run(launch: KernelLaunch): DeviceFailure | undefined;
}

/** A device with memory of its own behind an asynchronous API. `engine/process` turns it into a `Device`. */
export interface AsyncDevice {
  readonly description: DeviceDescription;
  /** Absent where that shows only when it is next used. */
  readonly isLost?: boolean;
  /** Called again only after the last call has settled. A failure is an outcome, not a rejection. */
  execute(operations: readonly DeviceOperation[], memory: WebAssembly.Memory): Promise<DeviceOutcome>;
  /** Frees what a run left on the device. The next run may use it again. */
  reset(): void;
}

export const PAGE_BYTES = 1 << 16;

/** The running program's address space. */
export interface ProgramMemory {
  /** It may be shared, and it grows: never keep a view of it. */
  readonly wasm: WebAssembly.Memory;
  /** Claims zeroed 64 KiB pages at the end of memory, behind `malloc`'s back. Undefined when there is no room. */
  claimPages(count: number): number | undefined;
  /** Zeroed bytes outside the program's memory, which a device on another thread can read and write. */
  allocateBytes(size: number): Uint8Array;
}
