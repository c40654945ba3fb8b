/** The imports that wasm/libhost/process.hpp declares for reporting crashes. */
import { decodeText } from '../../formats/bytes.ts';
import { ReportedCrash } from './program-crash.ts';

/** A program may keep any number of exceptions, but the one that ends it is all but always a recent one. */
const THROWS_REMEMBERED = 256;

export function createCrashImports(memory: WebAssembly.Memory): object {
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
    crash(kind: number, message: number, exception: number): never {
      throw new ReportedCrash(text(kind), text(message), throwSites.get(exception) ?? new Error());
    },
  };
}
