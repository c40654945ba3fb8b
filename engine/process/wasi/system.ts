/**
 * WASI preview 1, which is all of the system that a program can call. The shim that serves clang gives it only its
 * constants: it has no rights, times or link counts, and copes with neither shared memory nor high addresses.
 */
import { wasi, WASIProcExit } from '@bjorn3/browser_wasi_shim';
import { encodeText } from '../../formats/bytes.ts';
import { descriptorCalls } from './descriptor-calls.ts';
import { ALL_RIGHTS, Descriptors, type Stream } from './descriptors.ts';
import type { FileSystem } from './file-system.ts';
import { GuestMemory } from './guest-memory.ts';
import { pathCalls } from './path-calls.ts';
import { SystemError, type SystemCall } from './system-error.ts';
import { timeCalls } from './time-calls.ts';

export interface SystemOptions {
  readonly memory: WebAssembly.Memory;
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  readonly files: FileSystem;
  /** May block. Nothing means the end of input. */
  readonly readInput: (limit: number) => Uint8Array;
  /** The bytes are the program's own, and valid only during the call. */
  readonly writeOutput: (stream: 'stdout' | 'stderr', bytes: Uint8Array) => void;
  readonly sleep: (ms: number) => void;
}

const RANDOM_BYTES_PER_CALL = 1 << 16;

export function createSystemImports(options: SystemOptions): Record<string, (...args: unknown[]) => number> {
  const { args, environment, files, sleep } = options;
  const memory = new GuestMemory(options.memory);
  const open = firstDescriptors(options);
  const noSocket = (fd: number): void => {
    open.get(fd);
    throw new SystemError(wasi.ERRNO_NOTSOCK);
  };
  const calls: Record<string, SystemCall> = {
    ...listCalls(memory, 'args', args),
    ...listCalls(
      memory,
      'environ',
      Object.entries(environment).map(([name, value]) => `${name}=${value}`),
    ),
    ...descriptorCalls(memory, open, files.root),
    ...pathCalls(memory, open, files),
    ...timeCalls(memory, (fd) => void open.get(fd), sleep),
    ...{ sock_accept: noSocket, sock_recv: noSocket, sock_send: noSocket, sock_shutdown: noSocket },
    random_get(address: number, size: number) {
      const bytes = memory.bytes(address, size);
      // `getRandomValues` refuses shared memory.
      for (let offset = 0; offset < size; offset += RANDOM_BYTES_PER_CALL) {
        bytes.set(crypto.getRandomValues(new Uint8Array(Math.min(size - offset, RANDOM_BYTES_PER_CALL))), offset);
      }
    },
    sched_yield: () => undefined,
    // libc emulates signals by itself.
    proc_raise() {
      throw new SystemError(wasi.ERRNO_NOSYS);
    },
    proc_exit(status: number) {
      throw new WASIProcExit(status);
    },
  };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, givingErrno(call)]));
}

function firstDescriptors({ files, readInput, writeOutput }: SystemOptions): Descriptors {
  const open = new Descriptors();
  const addStream = (target: Stream, rights: number): number =>
    open.add(() => ({ target, rights, inheritedRights: 0, flags: 0 }));
  addStream({ read: readInput }, wasi.RIGHTS_FD_READ);
  addStream({ write: (bytes) => writeOutput('stdout', bytes) }, wasi.RIGHTS_FD_WRITE);
  addStream({ write: (bytes) => writeOutput('stderr', bytes) }, wasi.RIGHTS_FD_WRITE);
  open.add(() => ({ target: files.root, rights: ALL_RIGHTS, inheritedRights: ALL_RIGHTS, flags: 0 }));
  return open;
}

/** The two calls that hand over a list of strings. */
function listCalls(memory: GuestMemory, name: string, list: readonly string[]): Record<string, SystemCall> {
  const strings = list.map((text) => encodeText(`${text}\0`));
  return {
    [`${name}_sizes_get`](count: number, size: number) {
      memory.setSize(count, strings.length);
      memory.setSize(
        size,
        strings.reduce((sum, { length }) => sum + length, 0),
      );
    },
    [`${name}_get`](pointers: number, text: number) {
      let address = text;
      for (const [index, bytes] of strings.entries()) {
        memory.setSize(pointers + 4 * index, address);
        memory.bytes(address, bytes.length).set(bytes);
        address += bytes.length;
      }
    },
  };
}

function givingErrno(call: SystemCall): (...args: unknown[]) => number {
  return (...args) => {
    try {
      // Wasm passes an i32 as a signed number, so an address above 2 GiB would arrive negative.
      call(...(args.map((value) => (typeof value === 'number' ? value >>> 0 : value)) as never[]));
      return wasi.ERRNO_SUCCESS;
    } catch (error) {
      if (error instanceof SystemError) return error.errno;
      throw error;
    }
  };
}
