/** Runs the LLVM multi-call binary, as `wasm/pack/adapt-llvm.ts` has prepared it. */
import { WASIProcExit } from '@bjorn3/browser_wasi_shim';
import { present } from '../expect.ts';
import { jspi, type Jspi } from '../jspi.ts';

export type SystemCalls = Record<string, ((...args: never[]) => unknown) | undefined>;

export interface LlvmInstance {
  readonly exports: {
    readonly memory: WebAssembly.Memory;
    readonly _start: () => unknown;
    readonly __stack_pointer: WebAssembly.Global;
    readonly stackFloor: WebAssembly.Global;
    readonly functions: WebAssembly.Table;
  };
}

/** Gives the exit status. `onStart` comes before the first of the `calls`. */
export type LlvmRun = (calls: SystemCalls, onStart: (instance: LlvmInstance) => void) => Promise<number>;

/** A memory never shrinks, so one that an unusual build has grown beyond this is let go. */
const MOST_KEPT_BYTES = 256 << 20;
/** How much of the stack in clang's memory goes with one of the engine's, whose use cannot be seen and is often larger. */
const BYTES_A_STACK = 32 << 10;

interface Kept {
  readonly instance: LlvmInstance;
  /** The stack comes first, and the static data starts here. */
  readonly stackTop: number;
  readonly staticData: Uint8Array;
}

export class Llvm {
  /** A browser's stack ends after some 200 nested templates. With JSPI, each stretch of a recursion gets its own. */
  readonly runOnManyStacks?: LlvmRun;
  private kept?: Promise<Kept>;
  private calls: SystemCalls = {};

  constructor(private readonly module: WebAssembly.Module) {
    this.runOnManyStacks = jspi && switchingStacks(module, jspi);
  }

  /**
   * Each run starts from the state of a new instance, so no crash outlives it. A really new one would cost more than most
   * tools do: its tables, a fault for each page that it touches, and a full garbage collection for its memory.
   */
  readonly run: LlvmRun = async (calls, onStart) => {
    try {
      const { instance, stackTop, staticData } = await (this.kept ??= this.instantiateToKeep());
      const { memory, __stack_pointer: stackPointer, _start: start } = instance.exports;
      stackPointer.value = stackTop;
      new Uint8Array(memory.buffer).set(staticData, stackTop);
      this.calls = calls;
      onStart(instance);
      const status = statusOf(start);
      if (memory.buffer.byteLength > MOST_KEPT_BYTES) this.kept = undefined;
      return status;
    } catch (error) {
      this.kept = undefined;
      throw error;
    } finally {
      this.calls = {};
    }
  };

  private async instantiateToKeep(): Promise<Kept> {
    const forwarders = WebAssembly.Module.imports(this.module).map(
      ({ name }) => [name, (...args: never[]) => present(this.calls[name], name)(...args)] as const,
    );
    const calls = Object.fromEntries(forwarders);
    const instance = await instantiate(this.module, calls, present(calls.callOnNewStack));
    const stackTop = Number(instance.exports.__stack_pointer.value);
    return { instance, stackTop, staticData: new Uint8Array(instance.exports.memory.buffer).slice(stackTop) };
  }
}

/** Such a run waits at each switch, and so has an instance of its own. */
function switchingStacks(module: WebAssembly.Module, jspi: Jspi): LlvmRun {
  return async (calls, onStart) => {
    const onNewStack = async (call: (...args: number[]) => unknown, args: number[]): Promise<unknown> => {
      const { __stack_pointer: stackPointer, stackFloor } = instance.exports;
      const outerFloor = Number(stackFloor.value);
      stackFloor.value = Math.max(Number(stackPointer.value) - BYTES_A_STACK, 0);
      const result = await jspi.promising(call)(...args);
      stackFloor.value = outerFloor;
      return result;
    };
    const callOnNewStack = new jspi.Suspending((slot: number, ...args: number[]) =>
      onNewStack(instance.exports.functions.get(slot) as () => unknown, args),
    );
    const instance = await instantiate(module, calls, callOnNewStack);
    onStart(instance);
    return onNewStack(instance.exports._start, []).then(() => 0, exitStatus);
  };
}

async function instantiate(
  module: WebAssembly.Module,
  calls: SystemCalls,
  callOnNewStack: WebAssembly.ImportValue,
): Promise<LlvmInstance> {
  const imports = { wasi_snapshot_preview1: calls as WebAssembly.ModuleImports, stacks: { callOnNewStack } };
  return (await WebAssembly.instantiate(module, imports)) as unknown as LlvmInstance;
}

function statusOf(start: () => unknown): number {
  try {
    start();
    return 0;
  } catch (thrown) {
    return exitStatus(thrown);
  }
}

function exitStatus(thrown: unknown): number {
  if (thrown instanceof WASIProcExit) return thrown.code;
  throw thrown;
}
