import { wrap, type Endpoint, type Remote } from 'comlink';

export interface WorkerHandle {
  readonly endpoint: Endpoint;
  /** Settles if the worker dies by itself, or cannot start. */
  readonly failure: Promise<Error>;
  terminate(): Promise<void>;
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

  get hasEnded(): boolean {
    return this.failure !== undefined;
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

  /** Calls that are under way, and later ones, reject with `reason`. */
  terminate(reason = new Error('the worker was terminated')): Promise<void> {
    this.fail(reason);
    return this.worker.terminate();
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const reject of this.onFailure) reject(error);
  }
}
