import { wrap, type Remote } from 'comlink';
import type { CompilerService } from './compiler-protocol.ts';

/** One compiler worker. Where comlink would wait for ever on a dead worker, its calls reject. */
export class CompilerThread {
  private readonly worker = new Worker(new URL('./compiler.worker.ts', import.meta.url), { type: 'module' });
  private readonly service = wrap<CompilerService>(this.worker);
  private readonly waiting = new Set<(reason: Error) => void>();
  private ending: Error | undefined;

  constructor() {
    this.worker.addEventListener('error', (event: Event) => {
      this.end(new Error(event instanceof ErrorEvent ? event.message : "the compiler's script did not load"));
    });
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  call<T>(use: (service: Remote<CompilerService>) => Promise<T>): Promise<T> {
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
