/**
 * The SYCL runtime, as the wasm import module `syclpad`. `wasm/libsycl/imports.hpp` declares the same table in C++.
 *
 * No import blocks or calls the program. One that can fail gives a negated `sycl::errc` and leaves the message as the
 * reply; a `FatalError` passes through it and ends the program.
 */
import { present } from '../expect.ts';
import { encodeText } from '../formats/bytes.ts';
import type { DeviceImage } from '../formats/image.ts';
import { DEFAULT_TOOLCHAIN, type ToolchainChoice } from '../releases.ts';
import type { Device, ProgramMemory } from './device.ts';
import type { RunEvent } from './events.ts';
import { commandImports, type CommandImports } from './imports/commands.ts';
import type { ImportContext } from './imports/context.ts';
import { deviceImports, type DeviceImports } from './imports/devices.ts';
import { memoryImports, type MemoryImports } from './imports/memory.ts';
import { waitImports, type WaitImports } from './imports/waiting.ts';
import { Observers } from './observers.ts';
import { Scheduler } from './schedule/scheduler.ts';
import type { SnapshotRequest } from './schedule/snapshot.ts';
import type { Environment } from './selection.ts';
import { Chooser } from './selection/chooser.ts';
import { Errc, SyclError } from './sycl-error.ts';

export interface RuntimeOptions {
  readonly memory: ProgramMemory;
  readonly images: readonly DeviceImage[];
  /** Every device, before the selection variables apply. */
  readonly devices: readonly Device[];
  readonly environment: Environment;
  readonly toolchain?: ToolchainChoice;
  readonly emit: (event: RunEvent) => void;
  readonly observers?: Observers;
  readonly snapshot?: SnapshotRequest;
}

export interface SyclImports extends DeviceImports, MemoryImports, CommandImports, WaitImports {
  /** Copies the reply if it fits, and gives its size. */
  read_reply(buffer: number, capacity: number): number;
  /** Fails if a selection variable is not well formed. */
  device_count(): number;
}

type Import = (...values: number[]) => number | undefined;

export interface SyclRuntime {
  readonly imports: SyclImports & WebAssembly.ModuleImports;
  /** Comes before `main`, and may throw a `FatalError`. */
  readonly registerImages: () => void;
}

export function createSyclRuntime({
  memory,
  images,
  devices: machine,
  environment,
  toolchain = DEFAULT_TOOLCHAIN,
  emit,
  observers = new Observers(),
  snapshot,
}: RuntimeOptions): SyclRuntime {
  const descriptions = machine.map((device) => device.description);
  const chooser = new Chooser({ machine: descriptions, images, environment, toolchain, emit });
  const devices = chooser.visible.map(({ device }) => present(machine[descriptions.indexOf(device)]));
  const scheduler = new Scheduler(devices, memory, emit, observers);
  if (snapshot) scheduler.requestSnapshot(snapshot);
  const { view } = scheduler.system;
  let lastReply: Uint8Array = new Uint8Array();
  const context: ImportContext = {
    devices,
    chooser,
    scheduler,
    view,
    queues: new Map(),
    buffers: new Map(),
    emit,
    reply(content) {
      lastReply = typeof content === 'string' ? encodeText(content) : content;
    },
  };

  const table: SyclImports = {
    ...deviceImports(context),
    ...memoryImports(context),
    ...commandImports(context),
    ...waitImports(context),
    read_reply(address, capacity) {
      if (lastReply.length <= capacity) view.bytes({ address, size: capacity }).set(lastReply);
      return lastReply.length;
    },
    device_count: () => chooser.countDevices(),
  };
  const entries = Object.entries(table) as [string, Import][];
  const adapted = Object.fromEntries(entries.map(([name, call]) => [name, adapt(call, context)]));
  return { imports: { ...table, ...adapted }, registerImages: () => chooser.registerImages() };
}

/** Wasm passes every i32 as signed, and none of ours is. Sizes that may pass 32 bits come as non-negative doubles. */
function adapt(call: Import, { reply, scheduler: { observers } }: ImportContext): Import {
  // No import takes more than seven values, and gathering them in an array would cost more than most imports do.
  return (a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0) => {
    try {
      if ((a | b | c | d | e | f | g) >= 0) return call(a, b, c, d, e, f, g);
      return call(...[a, b, c, d, e, f, g].map((value) => (value < 0 ? value >>> 0 : value)));
    } catch (error) {
      if (!(error instanceof SyclError)) throw error;
      reply(error.message);
      return -Errc[error.errc];
    } finally {
      if (observers.isAnyone) for (const observer of observers.all) observer.importEnding?.();
    }
  };
}
