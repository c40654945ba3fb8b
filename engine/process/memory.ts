import { errorAt } from '../diagnostic.ts';
import { PAGE_BYTES, type ProgramMemory } from '../runtime/device.ts';
import { mebibytes } from '../sizes.ts';

/** One short of 4 GiB, so that the end of every allocation is an address too. */
export const MAXIMUM_PAGES = (1 << 16) - 1;
/** Of the program, and of each thread that runs kernels. */
export const STACK_BYTES = 8 << 20;

export function createProgramMemory(initialPages: number, shared: boolean): ProgramMemory {
  const wasm = reserveMemory(initialPages, shared);
  return {
    wasm,
    claimPages(count) {
      try {
        return count > MAXIMUM_PAGES ? undefined : wasm.grow(count) * PAGE_BYTES;
      } catch (error) {
        if (error instanceof RangeError) return undefined;
        throw error;
      }
    },
    allocateBytes: (size) => new Uint8Array(allocateBuffer(size, shared)),
  };
}

/** A shared memory reserves its maximum at once, which a phone may refuse. */
function reserveMemory(initial: number, shared: boolean): WebAssembly.Memory {
  for (let maximum = MAXIMUM_PAGES; maximum >= initial; maximum >>= 1) {
    try {
      return new WebAssembly.Memory({ initial, maximum, shared });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw errorAt('out-of-memory', `the program needs ${mebibytes(initial * PAGE_BYTES)} to start, and cannot get it`);
}

export function allocateBuffer(size: number, shared: boolean): ArrayBufferLike {
  return shared ? new SharedArrayBuffer(size) : new ArrayBuffer(size);
}

/** A thread learns late that another has grown a shared memory. Growing it by nothing brings it up to date. */
export function catchUpWithGrowth(memory: WebAssembly.Memory, pages: number): void {
  if (pagesOf(memory) < pages) memory.grow(0);
}

export function pagesOf(memory: WebAssembly.Memory): number {
  return memory.buffer.byteLength / PAGE_BYTES;
}
