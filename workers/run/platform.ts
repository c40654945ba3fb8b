/** What running programs needs from Node or from a browser. */
import type { DeviceOptions } from '../../engine/process/async/device-source.ts';
import type { WorkerHandle } from '../worker-client.ts';

export type WorkerName = 'program' | 'kernel' | 'device';

export interface Platform extends DeviceOptions {
  readonly sharesMemory: boolean;
  readonly processors: number;
  /** The most that one batch of events holds, up to 2 MiB. */
  readonly eventBatchBytes: number;
  /** Whether whoever takes the output has fallen behind. The program then waits, where events would pile up. */
  readonly readerIsBehind?: () => boolean;
  startWorker(name: WorkerName): WorkerHandle;
  /** Feeds the real standard input to `write`, a piece at a time, until it ends or `signal` aborts. */
  readonly forwardInput?: (write: (bytes: Uint8Array) => Promise<void>, signal: AbortSignal) => Promise<void>;
}
