/** The imports that wasm/libhost/process.hpp declares for reporting crashes. */
import type { Diagnostic } from '../../diagnostic.ts';
import { decodeText } from '../../formats/bytes.ts';
import { MAXIMUM_PAGES, pagesOf } from '../memory.ts';
import { ReportedCrash } from './program-crash.ts';

/** A program may keep any number of exceptions, but the one that ends it is all but always a recent one. */
const THROWS_REMEMBERED = 256;

const FULL_HEAP: Diagnostic = {
  severity: 'warning',
  kind: 'out-of-memory',
  message: 'the heap is full, so malloc returns null and new throws: programs have under 4 GiB in all',
  locations: [],
};

export function createCrashImports(memory: WebAssembly.Memory, warn: (diagnostic: Diagnostic) => void): object {
  const throwSites = new Map<number, Error>();
  const text = (address: number): string => {
    const rest = new Uint8Array(memory.buffer, address >>> 0);
    return decodeText(rest.subarray(0, rest.indexOf(0)));
  };
  return {
    note_throw(exception: number): void {
      throwSites.delete(exception);
      throwSites.set(exception, new Error());
      const [oldest = exception] = throwSites.keys();
      if (throwSites.size > THROWS_REMEMBERED) throwSites.delete(oldest);
    },
    note_full_heap(): void {
      // With room to spare, the request was absurd by itself, and the program is only trying what happens.
      if (pagesOf(memory) > MAXIMUM_PAGES / 2) warn(FULL_HEAP);
    },
    crash(kind: number, message: number, exception: number): never {
      throw new ReportedCrash(text(kind), text(message), throwSites.get(exception) ?? new Error());
    },
  };
}
