/** How the page, the command line and the tests run an executable. `browser/` and `node/` each make one. */
import type { ToolchainChoice } from '../engine/releases.ts';
import type { DeviceDescription } from '../engine/runtime/device.ts';
import type { RunEvent } from '../engine/runtime/events.ts';
import type { SnapshotRequest } from '../engine/runtime/schedule/snapshot.ts';

export interface Runner {
  /**
   * Every device, before any selection variable applies, in the order that programs see them. Given a listing, the
   * simulated ones that take their place; it rejects with a `DiagnosticError` if the listing cannot be read.
   */
  machine(listing?: string): Promise<Machine>;
  /** One run at a time. */
  run(request: RunRequest, onEvent: (event: RunEvent) => void): RunningProgram;
  /** Ends its workers. */
  dispose(): Promise<void>;
}

export interface Machine {
  readonly devices: readonly DeviceDescription[];
  /** What the user should know about missing or reduced devices, such as why there is no WebGPU. */
  readonly notices: readonly string[];
}

export interface RunRequest {
  /** An output of the driver. */
  readonly executable: Uint8Array;
  /** `argv`, starting with the program's name. */
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** `inherit` reads the process's own standard input as the program asks for it, and works in Node alone. */
  readonly input?: Uint8Array | 'inherit';
  /** The in-memory working directory, by relative path. */
  readonly files?: ReadonlyMap<string, Uint8Array>;
  /** Node alone: a real folder whose files the working directory starts with. They are read when first opened. */
  readonly directory?: string;
  readonly timeLimitSeconds?: number;
  /** In place of `RUN_LIMITS.outputBytes`. */
  readonly outputLimitBytes?: number;
  /** Asks for `trace` events, which a `TraceBuilder` puts together. */
  readonly trace?: boolean;
  /** Asks for one `snapshot` event. It comes if the command completes. */
  readonly snapshot?: SnapshotRequest;
  /** Whose runtime to model, in place of the one that the executable was linked for. */
  readonly toolchain?: ToolchainChoice;
  /** A `sycl-ls` or `clinfo -l` listing, whose devices are simulated in place of the real ones. Empty for none. */
  readonly machine?: string;
}

export interface RunningProgram {
  /** Settles after the last event. Any ending but `exited` has had a diagnostic event, except `stopped`. */
  readonly result: Promise<RunResult>;
  stop(): void;
}

export interface RunResult {
  readonly ending: 'exited' | 'crashed' | 'stopped' | 'timed-out';
  /** As a shell would give it: 134 after an abort, 139 after a bad access or a stack overflow, 124 after a time-out. */
  readonly exitCode: number;
  /** The files that the program created or changed, by relative path. */
  readonly writtenFiles: ReadonlyMap<string, Uint8Array>;
  readonly ms: number;
}
