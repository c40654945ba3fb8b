/** What running programs needs from Node or from a browser. */
import { wrap, type Endpoint, type Remote } from 'comlink';
import type { DeviceOptions } from '../../engine/process/async/device-source.ts';

export type WorkerName = 'program' | 'kernel' | 'device';

export interface WorkerHandle {
  readonly endpoint: Endpoint;
  /** Settles if the worker dies by itself, or cannot start. */
  readonly failure: Promise<Error>;
  terminate(): Promise<void>;
}

export interface Platform extends DeviceOptions {
  readonly sharesMemory: boolean;
  readonly processors: number;
  /** A power of two: the most that one batch of events can hold. */
  readonly eventBatchBytes: number;
  /** Whether whoever takes the output has fallen behind. The program then waits, where events would pile up. */
  readonly readerIsBehind?: () => boolean;
  startWorker(name: WorkerName): WorkerHandle;
  /** Feeds the real standard input to `write`, a piece at a time, until it ends or `signal` aborts. */
  readonly forwardInput?: (write: (bytes: Uint8Array) => Promise<void>, signal: AbortSignal) => Promise<void>;
}

/** A worker, and the service that it exposes. */
export class WorkerClient<Service> {
  private readonly remote: Remote<Service>;
  private readonly onFailure = new Set<(error: Error) => void>();
  private failure?: Error;

  constructor(readonly worker: WorkerHandle) {
    this.remote = wrap<Service>(worker.endpoint);
    void worker.failure.then((error) => this.fail(error));
  }

  /** A dead worker never answers, so a bare call would wait for ever. */
  call<T>(request: (remote: Remote<Service>) => Promise<T>): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.onFailure.add(reject);
      void request(this.remote)
        .then(resolve, reject)
        .finally(() => this.onFailure.delete(reject));
    });
  }

  terminate(): Promise<void> {
    this.fail(new Error('the worker was terminated'));
    return this.worker.terminate();
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const reject of this.onFailure) reject(error);
  }
}
