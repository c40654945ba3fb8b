import { createRequire } from 'node:module';
import type * as Koffi from 'koffi';
import type { Handle } from './driver.ts';

/** `h` is a handle or a size, `i` a 32-bit integer, `p` a buffer, and `a` an array of buffers. */
const PARAMETER_TYPES: Readonly<Record<string, string>> = { h: 'uint64', i: 'uint32', p: 'void *', a: 'void **' };

export type Argument = number | bigint | Uint8Array | readonly Uint8Array[] | null;

/** A shared library of a 64-bit driver. */
export class NativeLibrary {
  private readonly functions = new Map<string, (...args: Argument[]) => number | bigint>();

  private constructor(
    readonly fileName: string,
    private readonly library: ReturnType<typeof Koffi.load>,
  ) {}

  /** Loads the first of these that is there. */
  static find(fileNames: readonly string[]): NativeLibrary {
    const koffi = loadKoffi();
    for (const fileName of fileNames) {
      try {
        return new NativeLibrary(fileName, koffi.load(fileName));
      } catch {
        continue;
      }
    }
    throw new Error(`no library was found (tried ${fileNames.join(', ')})`);
  }

  /** For a function that returns a status. `signature` has a letter for each parameter. */
  call(name: string, signature: string, ...args: Argument[]): number {
    return Number(this.bind(name, 'int32', signature)(...args));
  }

  callForHandle(name: string, signature: string, ...args: Argument[]): Handle {
    return BigInt(this.bind(name, 'uint64', signature)(...args));
  }

  private bind(name: string, result: string, signature: string): (...args: Argument[]) => number | bigint {
    const bound =
      this.functions.get(name) ??
      this.library.func(
        name,
        result,
        Array.from(signature, (letter) => PARAMETER_TYPES[letter] ?? letter),
      );
    this.functions.set(name, bound);
    return bound;
  }
}

function loadKoffi(): typeof Koffi {
  try {
    return createRequire(import.meta.url)('koffi') as typeof Koffi;
  } catch {
    throw new Error("the optional package 'koffi', which loads native drivers, is not installed");
  }
}

/** 64-bit values side by side, as C wants handles and sizes. */
export function wordsOf(...values: readonly (number | bigint)[]): Buffer {
  return Buffer.from(BigUint64Array.from(values, BigInt).buffer);
}

export function cString(text: string | Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(text), Buffer.alloc(1)]);
}

export function readCString(buffer: Buffer): string {
  return buffer.toString('utf8', 0, buffer.includes(0) ? buffer.indexOf(0) : undefined).trim();
}

/** Valid for as long as the buffer lives. */
export function addressOf(buffer: Buffer): bigint {
  return loadKoffi().address(buffer);
}
