import { wrap, type Remote } from 'comlink';

/** One worker. Where comlink would wait for ever on a dead worker, its calls reject. */
export class ServiceThread<Service> {
  private readonly service: Remote<Service>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private ending: Error | undefined;

  /** `name` is for messages: `the compiler`. */
  constructor(
    private readonly worker: Worker,
    name: string,
  ) {
    this.service = wrap<Service>(worker);
    worker.addEventListener('error', (event: Event) => {
      this.end(new Error(event instanceof ErrorEvent ? event.message : `${name}'s script did not load`));
    });
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  call<T>(use: (service: Remote<Service>) => Promise<T>): Promise<T> {
    if (this.ending) return Promise.reject(this.ending);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void use(this.service)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    this.ending ??= reason;
    this.worker.terminate();
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }
}
