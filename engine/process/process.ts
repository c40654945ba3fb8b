/** Runs an executable to its end on the calling thread, which must be one that may block. */
import { WASIProcExit } from '@bjorn3/browser_wasi_shim';
import { isChecked } from '../check/abi.ts';
import { STACK_POINTER_EXPORT } from '../codegen/wasm/abi.ts';
import { errorAt } from '../diagnostic.ts';
import type { Executable } from '../formats/image.ts';
import { jspi } from '../jspi.ts';
import type { ToolchainChoice } from '../releases.ts';
import type { DeviceDescription } from '../runtime/device.ts';
import { Observers } from '../runtime/observers.ts';
import { createSyclRuntime } from '../runtime/runtime.ts';
import type { SnapshotRequest } from '../runtime/schedule/snapshot.ts';
import { TraceRecorder } from '../trace/recorder.ts';
import type { ConnectDevices } from './async/async-devices.ts';
import { callerFinder } from './caller.ts';
import { Doorbell } from './channels/doorbell.ts';
import type { EventSink } from './channels/event-stream.ts';
import { Checking } from './checking.ts';
import { createCrashImports } from './crash/crash-imports.ts';
import { ImportGuard } from './crash/import-guard.ts';
import { explainCrash, findNullWrite, type Crash } from './crash/program-crash.ts';
import { lengthenStackTraces } from './crash/trap.ts';
import { HostExecutor, type StartPoolThread } from './host/host-executor.ts';
import { createProgramMemory, STACK_BYTES } from './memory.ts';
import { sleep, Waiter } from './waiting.ts';
import { createSystemImports, type SystemOptions } from './wasi/system.ts';
import { compileForMemory, findMemoryImport } from './memory-import.ts';

export interface ProcessOptions extends Pick<SystemOptions, 'args' | 'environment' | 'files' | 'readInput'> {
  readonly executable: Executable;
  /** In place of the executable's own. */
  readonly toolchain?: ToolchainChoice;
  /** Whether threads can share memory here. If not, the pool is empty. */
  readonly shared: boolean;
  readonly pool: readonly StartPoolThread[];
  /** The devices that run on the pool. The program sees these first. */
  readonly hostDevices: readonly DeviceDescription[];
  readonly connectDevices: ConnectDevices;
  readonly events: EventSink;
  readonly trace?: boolean;
  readonly snapshot?: SnapshotRequest;
}

export interface ProcessEnd {
  readonly ending: 'exited' | 'crashed';
  readonly exitCode: number;
}

interface ProgramExports {
  readonly _start: () => void;
  /** Calls `std::terminate` for the exception that came out of `_start`. */
  readonly __syclpad_uncaught_exception: () => void;
  readonly [STACK_POINTER_EXPORT]?: WebAssembly.Global;
}

interface LoadedProgram {
  readonly exports: ProgramExports;
  readonly memory: WebAssembly.Memory;
  readonly guard: ImportGuard;
  readonly checking: Checking | undefined;
  readonly registerImages: () => void;
  /** Calls an export, and lets it be suspended if the devices need that. */
  readonly call: (entry: () => void) => Promise<void> | void;
}

/** Throws if the program cannot be started. */
export async function runProcess(options: ProcessOptions): Promise<ProcessEnd> {
  lengthenStackTraces();
  const program = await load(options);
  const end = await execute(program, options.executable.program);
  const crash = typeof end === 'number' ? undefined : end.diagnostics;
  for (const diagnostic of program.checking?.finish(crash) ?? crash ?? [])
    options.events.emit({ kind: 'diagnostic', diagnostic });
  return typeof end === 'number'
    ? { ending: 'exited', exitCode: end & 0xff }
    : { ending: 'crashed', exitCode: end.exitCode };
}

async function load(options: ProcessOptions): Promise<LoadedProgram> {
  const { executable, shared, pool, environment, events } = options;
  const { images } = executable;
  const module = await compileForMemory(executable.program, shared);
  const memory = createProgramMemory(findMemoryImport(executable.program).minimumPages, shared);
  const submissionEnded = Doorbell.create(shared);
  const checking = isChecked(executable.program)
    ? new Checking(images, memory, (event) => events.emit(event))
    : undefined;
  const host = await HostExecutor.start({ memory, shared, images: checking ? [] : images, pool, submissionEnded });
  const others = options.connectDevices(memory.wasm, submissionEnded);
  const devices = [...options.hostDevices.map((description) => host.device(description)), ...others.devices];
  const guard = new ImportGuard();
  const observers = new Observers(callerFinder(executable.program, guard));
  if (options.trace)
    observers.all.add(new TraceRecorder(observers, (records) => events.emit({ kind: 'trace', records })));
  const runtime = createSyclRuntime({
    memory,
    images: checking?.images ?? images,
    devices: devices.map((device) => checking?.standIn(device) ?? device),
    environment,
    toolchain: options.toolchain ?? executable.toolchain,
    observers,
    snapshot: options.snapshot,
    emit: (event) => events.emit(event),
  });
  const system = createSystemImports({
    ...options,
    memory: memory.wasm,
    writeOutput: (stream, bytes) => events.emit({ kind: 'output', stream, bytes }),
    sleep(ms) {
      events.flush();
      sleep(ms, shared);
    },
  });

  const waiter = new Waiter(host, others, submissionEnded, shared);
  const idle = guard.protectFunction((mayBlock: number) => waiter.idle(mayBlock !== 0));
  const suspension = !checking && others.takeTurn && others.devices.length > 0 ? jspi : undefined;
  const { exports } = await WebAssembly.instantiate(module, {
    env: { memory: memory.wasm },
    wasi_snapshot_preview1: guard.protect(system),
    syclpad: guard.protect(checking?.watch(runtime.imports) ?? runtime.imports),
    check: guard.protect(checking?.imports ?? {}),
    process: {
      ...guard.protect(
        createCrashImports(memory.wasm, (diagnostic) => events.emit({ kind: 'diagnostic', diagnostic })),
      ),
      idle: suspension ? new suspension.Suspending(idle) : idle,
    },
  }).catch((error: unknown) => {
    if (!(error instanceof WebAssembly.LinkError)) throw error;
    throw errorAt('executable', `the executable does not suit this version of syclpad: ${error.message}`);
  });
  await checking?.start(exports, observers, shared);
  return {
    checking,
    exports: exports as unknown as ProgramExports,
    memory: memory.wasm,
    guard,
    registerImages: runtime.registerImages,
    call: (entry) => (suspension ? suspension.promising(entry)() : entry()),
  };
}

/** Gives the exit status, or the crash. */
async function execute(program: LoadedProgram, module: Uint8Array): Promise<number | Crash> {
  const { exports, memory, guard, call } = program;
  try {
    program.registerImages();
    try {
      await call(exports._start);
    } catch (error) {
      // A C++ exception is no Error.
      if (error instanceof Error) throw error;
      await call(exports.__syclpad_uncaught_exception);
    }
    return findNullWrite(memory) ?? 0;
  } catch (error) {
    const cause = guard.causeOf(error);
    if (cause instanceof WASIProcExit) return findNullWrite(memory) ?? cause.code;
    const stackPointer = Number(exports[STACK_POINTER_EXPORT]?.value ?? STACK_BYTES) >>> 0;
    return explainCrash(cause, { module, stackPointer });
  }
}
