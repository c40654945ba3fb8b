/** What the program's worker does. It serves one run. */
import { wrap } from 'comlink';
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { present } from '../../engine/expect.ts';
import { readExecutable } from '../../engine/formats/executable.ts';
import { jspi } from '../../engine/jspi.ts';
import { localDevices, remoteDevices, type ConnectDevices } from '../../engine/process/async/async-devices.ts';
import {
  listingOf,
  openSources,
  type DeviceListing,
  type DeviceOptions,
  type DeviceSource,
  type OpenedDevices,
} from '../../engine/process/async/device-source.ts';
import { pacedSink, pipeSink } from '../../engine/process/channels/event-stream.ts';
import { Pipe } from '../../engine/process/channels/pipe.ts';
import { LimitedSink } from '../../engine/process/limited-sink.ts';
import { compiledModules } from '../../engine/process/memory-import.ts';
import { runProcess, type ProcessEnd } from '../../engine/process/process.ts';
import { FileSystem } from '../../engine/process/wasi/file-system.ts';
import type { FolderSource } from '../../engine/process/wasi/nodes.ts';
import type { DeviceDescription } from '../../engine/runtime/device.ts';
import type { RunRequest, RunResult } from '../runner.ts';
import type { poolThread } from './kernel-service.ts';

export interface ProgramOrder {
  readonly request: RunRequest;
  readonly hostDevices: readonly DeviceDescription[];
  readonly asyncDevices: readonly DeviceDescription[];
  /** Absent where threads cannot share memory. */
  readonly shared?: {
    readonly events: SharedArrayBuffer;
    readonly eventBatchBytes: number;
    /** A `Pipe` of the real standard input, which starts to fill after `wants-input`. */
    readonly input?: SharedArrayBuffer;
    readonly poolPorts: readonly MessagePort[];
    readonly devicePort: MessagePort;
  };
}

/** Posted beside comlink's messages, and so in order with the answer to `run`. */
export type ProgramNotice =
  { readonly notice: 'events'; readonly bytes: Uint8Array } | { readonly notice: 'wants-input' };

export interface ProgramEnd extends Omit<RunResult, 'ms'> {
  readonly modules: readonly WebAssembly.Module[];
}

export interface ProgramService {
  /** The devices that this worker would drive itself, if memory could not be shared. */
  openDevices(options: DeviceOptions): Promise<DeviceListing>;
  run(order: ProgramOrder): Promise<ProgramEnd>;
}

export interface ProgramSurroundings {
  readonly post: (notice: ProgramNotice) => void;
  readonly deviceSources: readonly DeviceSource[];
  readonly openFolder?: (path: string) => FolderSource;
}

const NO_SUSPENSION =
  'WebGPU cannot be used: without shared memory it needs JavaScript promise integration, which is missing here.';

export function createProgramService({ post, deviceSources, openFolder }: ProgramSurroundings): ProgramService {
  let opened: Promise<OpenedDevices> = Promise.resolve({ devices: [], notices: [NO_SUSPENSION] });

  async function openDevices(options: DeviceOptions): Promise<DeviceListing> {
    if (jspi) opened = openSources(deviceSources, options);
    return listingOf(await opened);
  }

  async function connectDevices({ asyncDevices, shared }: ProgramOrder): Promise<ConnectDevices> {
    if (asyncDevices.length === 0) return localDevices([]);
    if (!shared) return localDevices((await opened).devices);
    const port = shared.devicePort;
    // Some browsers hold back what is posted to a new port until its owner's event loop has turned.
    await new Promise((resolve) => (port.onmessage = resolve));
    return remoteDevices(asyncDevices, (request) => port.postMessage(request));
  }

  async function run(order: ProgramOrder): Promise<ProgramEnd> {
    const { request, hostDevices, shared } = order;
    const sink = shared
      ? pipeSink(new Pipe(shared.events), shared.eventBatchBytes)
      : pacedSink((bytes) => post({ notice: 'events', bytes }));
    const events = new LimitedSink(sink, request.outputLimitBytes);
    const folder = request.directory === undefined ? undefined : present(openFolder)(request.directory);
    const files = new FileSystem(request.files ?? [], folder, (diagnostic) =>
      events.emit({ kind: 'diagnostic', diagnostic }),
    );
    let end: ProcessEnd;
    try {
      end = await runProcess({
        executable: readExecutable(request.executable),
        toolchain: request.toolchain,
        args: request.args,
        environment: request.environment,
        files,
        readInput: shared?.input ? pipedInput(new Pipe(shared.input), post) : givenInput(request.input),
        shared: shared !== undefined,
        pool: (shared?.poolPorts ?? []).map((port) => (setup) => wrap<typeof poolThread>(port).start(setup)),
        hostDevices,
        connectDevices: await connectDevices(order),
        events,
        trace: request.trace,
        snapshot: request.snapshot,
      });
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      for (const diagnostic of error.diagnostics) events.emit({ kind: 'diagnostic', diagnostic });
      end = { ending: 'crashed', exitCode: 1 };
    }
    events.flush();
    return { ...end, writtenFiles: files.writtenFiles(), modules: compiledModules };
  }

  return { openDevices, run };
}

function givenInput(input: RunRequest['input']): (limit: number) => Uint8Array {
  let rest = input instanceof Uint8Array ? input : new Uint8Array();
  return (limit) => {
    const bytes = rest.subarray(0, limit);
    rest = rest.subarray(limit);
    return bytes;
  };
}

function pipedInput(pipe: Pipe, post: ProgramSurroundings['post']): (limit: number) => Uint8Array {
  let hasAsked = false;
  return (limit) => {
    if (!hasAsked) post({ notice: 'wants-input' });
    hasAsked = true;
    return pipe.read(limit);
  };
}
