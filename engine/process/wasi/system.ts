/** WASI preview 1: the shim, mended where it does not cope with shared memory, high addresses, or sleep. */
import { ConsoleStdout, Fd, WASI, wasi } from '@bjorn3/browser_wasi_shim';
import { encodeText } from '../../formats/bytes.ts';

export interface SystemOptions {
  readonly memory: WebAssembly.Memory;
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  readonly root: Fd;
  /** May block. Nothing means the end of input. */
  readonly readInput: (limit: number) => Uint8Array;
  readonly writeOutput: (stream: 'stdout' | 'stderr', bytes: Uint8Array) => void;
  readonly sleep: (ms: number) => void;
}

type SystemCall = (...args: never[]) => unknown;

export function createSystemImports(options: SystemOptions): Record<string, SystemCall> {
  const { memory, args, environment, root, readInput, writeOutput } = options;
  const descriptors = [
    new StandardInput(readInput),
    new ConsoleStdout((bytes) => writeOutput('stdout', bytes)),
    new ConsoleStdout((bytes) => writeOutput('stderr', bytes)),
    root,
  ];
  const variables = Object.entries(environment).map(([name, value]) => `${name}=${value}`);
  const shim = new WASI([...args], variables, descriptors, { debug: false });
  shim.inst = { exports: { memory } };
  const calls: Record<string, SystemCall> = { ...shim.wasiImport, ...mendedCalls(options) };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withUnsignedArguments(call)]));
}

/** Wasm passes an i32 as a signed number, so an address above 2 GiB would arrive negative. */
function withUnsignedArguments(call: SystemCall): SystemCall {
  return (...args: unknown[]) => {
    try {
      return call(...(args.map((value) => (typeof value === 'number' ? value >>> 0 : value)) as never[]));
    } catch (error) {
      if (error instanceof RangeError && /bounds/.test(error.message)) return wasi.ERRNO_FAULT;
      throw error;
    }
  };
}

class StandardInput extends Fd {
  constructor(private readonly read: (limit: number) => Uint8Array) {
    super();
  }

  override fd_fdstat_get(): { ret: number; fdstat: wasi.Fdstat } {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_UNKNOWN, 0) };
  }

  override fd_read(size: number): { ret: number; data: Uint8Array } {
    return { ret: wasi.ERRNO_SUCCESS, data: this.read(size) };
  }
}

const NANOSECONDS_PER_MS = 1e6;
const RANDOM_BYTES_PER_CALL = 1 << 16;
const Subscription = { bytes: 48, clock: 16, timeout: 24, flags: 40, type: 8 } as const;

function now(clock: number): bigint {
  const sinceStart = BigInt(Math.round(performance.now() * NANOSECONDS_PER_MS));
  if (clock !== wasi.CLOCKID_REALTIME) return sinceStart;
  return BigInt(Math.round(performance.timeOrigin)) * BigInt(NANOSECONDS_PER_MS) + sinceStart;
}

function mendedCalls({ memory, args, sleep }: SystemOptions): Record<string, SystemCall> {
  const view = (): DataView => new DataView(memory.buffer);
  return {
    // The shim counts characters, not bytes.
    args_sizes_get(countAddress: number, sizeAddress: number): number {
      view().setUint32(countAddress, args.length, true);
      view().setUint32(sizeAddress, encodeText(args.join('')).length + args.length, true);
      return wasi.ERRNO_SUCCESS;
    },

    // The shim's real time has whole milliseconds, and its processor time stands still.
    clock_time_get(clock: number, _precision: bigint, address: number): number {
      view().setBigUint64(address, now(clock), true);
      return wasi.ERRNO_SUCCESS;
    },

    // The shim spins, and misreads the flag that marks an absolute time.
    poll_oneoff(request: number, eventAddress: number, count: number, countAddress: number): number {
      const data = view();
      if (count !== 1 || data.getUint8(request + Subscription.type) !== wasi.EVENTTYPE_CLOCK) return wasi.ERRNO_NOTSUP;
      const flags = data.getUint16(request + Subscription.flags, true);
      const isAbsolute = (flags & wasi.SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME) !== 0;
      const clock = data.getUint32(request + Subscription.clock, true);
      const end = data.getBigUint64(request + Subscription.timeout, true) + (isAbsolute ? 0n : now(clock));
      while (now(clock) < end) sleep(Number(end - now(clock)) / NANOSECONDS_PER_MS);
      const event = new wasi.Event(data.getBigUint64(request, true), wasi.ERRNO_SUCCESS, wasi.EVENTTYPE_CLOCK);
      event.write_bytes(data, eventAddress);
      data.setUint32(countAddress, 1, true);
      return wasi.ERRNO_SUCCESS;
    },

    // With shared memory the shim falls back on Math.random.
    random_get(address: number, size: number): number {
      for (let offset = 0; offset < size; offset += RANDOM_BYTES_PER_CALL) {
        const bytes = crypto.getRandomValues(new Uint8Array(Math.min(size - offset, RANDOM_BYTES_PER_CALL)));
        new Uint8Array(memory.buffer).set(bytes, address + offset);
      }
      return wasi.ERRNO_SUCCESS;
    },
  };
}
