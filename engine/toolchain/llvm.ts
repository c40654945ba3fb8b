/** Runs the LLVM multi-call binary, as `wasm/pack/adapt-llvm.ts` has prepared it. */
import { present } from '../expect.ts';

export type SystemCalls = Record<string, ((...args: never[]) => unknown) | undefined>;

export interface LlvmInstance {
  readonly exports: {
    readonly memory: WebAssembly.Memory;
    readonly _start: () => unknown;
    readonly __stack_pointer: WebAssembly.Global;
  };
}

/** A memory never shrinks, so one that an unusual build has grown beyond this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

interface Kept {
  readonly instance: LlvmInstance;
  /** The stack comes first, and the static data starts here. */
  readonly stackTop: number;
  readonly staticData: Uint8Array;
}

/**
 * Each run starts from the state of a new instance, so no crash outlives it. A really new one would cost more than most
 * tools do: its tables, a fault for each page that it touches, and a full garbage collection for its memory.
 */
export class Llvm {
  private kept?: Promise<Kept>;
  private calls: SystemCalls = {};

  constructor(private readonly module: WebAssembly.Module) {}

  /** `start` must not wait, since runs share the instance. */
  async run<T>(calls: SystemCalls, start: (instance: LlvmInstance) => T): Promise<T> {
    try {
      const { instance, stackTop, staticData } = await (this.kept ??= this.instantiate());
      const { memory, __stack_pointer: stackPointer } = instance.exports;
      stackPointer.value = stackTop;
      new Uint8Array(memory.buffer).set(staticData, stackTop);
      this.calls = calls;
      const result = start(instance);
      if (memory.buffer.byteLength > MOST_KEPT_BYTES) this.kept = undefined;
      return result;
    } catch (error) {
      this.kept = undefined;
      throw error;
    } finally {
      this.calls = {};
    }
  }

  private async instantiate(): Promise<Kept> {
    const forwarders = WebAssembly.Module.imports(this.module).map(
      ({ name }) => [name, (...args: never[]) => present(this.calls[name], name)(...args)] as const,
    );
    const imports = { wasi_snapshot_preview1: Object.fromEntries(forwarders) };
    const instance = (await WebAssembly.instantiate(this.module, imports)) as unknown as LlvmInstance;
    const stackTop = Number(instance.exports.__stack_pointer.value);
    return { instance, stackTop, staticData: new Uint8Array(instance.exports.memory.buffer).slice(stackTop) };
  }
}
