/** The page's side of the compiler: it loads, warms, queues for and, when it must, replaces the worker. */
import { proxy } from 'comlink';
import type { ActionReport } from '../../engine/driver/result.ts';
import { messageOf } from '../../engine/expect.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import type { Build, BuildRequest } from './compiler-protocol.ts';
import { CompilerThread } from './compiler-thread.ts';

export type CompilerStatus =
  /** In bytes. `total` is 0 until the manifest has come. */
  | { readonly kind: 'loading'; readonly loaded: number; readonly total: number }
  | { readonly kind: 'warming' | 'ready' }
  | { readonly kind: 'failed'; readonly reason: string };

export interface CompilerOptions {
  /** Ends with a slash. */
  readonly toolchainUrl: string;
  /** A typical program, built while nobody waits. */
  readonly warmUp: BuildRequest;
  readonly onStatus: (status: CompilerStatus) => void;
}

/** clang is several times slower on its first builds, while the browser finds and optimises its hot functions. */
const WARM_UP_BUILDS = 2;
/** How long a stopped build may go on. Most end by then, which saves the warm compiler. */
const STOP_GRACE_MS = 4000;

interface Instance {
  readonly thread: CompilerThread;
  readonly loaded: Promise<void>;
}

export class Compiler {
  private instance: Instance | undefined;
  /** Settles when the worker has finished everything in the queue. */
  private queue: Promise<unknown> = Promise.resolve();
  private waitingBuilds = 0;

  constructor(private readonly options: CompilerOptions) {}

  /** Starts loading, unless that has begun already and has not failed. */
  start(): void {
    this.liveInstance();
  }

  /** Waits for the toolchain if it must. When `signal` aborts, it rejects at once and reports nothing more. */
  build(request: BuildRequest, signal: AbortSignal, onGraph: (graph: readonly ActionReport[]) => void): Promise<Build> {
    this.waitingBuilds++;
    const built = this.enqueue(() => this.buildNow(request, signal, onGraph)).finally(() => this.waitingBuilds--);
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(new Error('the build was stopped')));
      built.then(resolve, reject);
    });
  }

  kernelCode(executable: Uint8Array, kernelKey: string, language: CodeLanguage): Promise<KernelCode> {
    return this.liveInstance().thread.call((service) => service.kernelCode(executable, kernelKey, language));
  }

  private async buildNow(
    request: BuildRequest,
    signal: AbortSignal,
    onGraph: (graph: readonly ActionReport[]) => void,
  ): Promise<Build> {
    signal.throwIfAborted();
    const { thread, loaded } = this.liveInstance();
    await loaded;
    signal.throwIfAborted();

    let settled = false;
    signal.addEventListener('abort', () => {
      setTimeout(() => {
        if (!settled) thread.end(new Error('the build was stopped'));
      }, STOP_GRACE_MS);
    });
    // Progress comes on a port of its own, so it can arrive after the result.
    const report = proxy((graph: readonly ActionReport[]) => {
      if (!settled && !signal.aborted) onGraph(graph);
    });
    try {
      return await thread.call((service) => service.build(request, report));
    } catch (error) {
      // The driver gives every failure of the user's as a result, so this worker's state can no longer be trusted.
      const crash = new Error(`the compiler crashed (${messageOf(error)}), and has been restarted`, { cause: error });
      thread.end(crash);
      this.start();
      throw crash;
    } finally {
      settled = true;
    }
  }

  private liveInstance(): Instance {
    if (this.instance && !this.instance.thread.hasEnded) return this.instance;
    const thread = new CompilerThread();
    const loaded = this.load(thread);
    // A failure to load has gone to `onStatus`, and a worker that dies in its warm-up is replaced by the next build.
    loaded.then(() => this.warm(thread)).catch((error: unknown) => thread.end(new Error(messageOf(error))));
    return (this.instance = { thread, loaded });
  }

  private async load(thread: CompilerThread): Promise<void> {
    const { toolchainUrl, onStatus } = this.options;
    let settled = false;
    const report = proxy((loaded: number, total: number) => {
      if (!settled) onStatus({ kind: 'loading', loaded, total });
    });
    report(0, 0);
    try {
      await thread.call((service) => service.load(toolchainUrl, report));
    } catch (error) {
      onStatus({ kind: 'failed', reason: messageOf(error) });
      throw new Error(`the compiler could not be loaded: ${messageOf(error)}`, { cause: error });
    } finally {
      settled = true;
    }
  }

  /** Gives way to the user, whose own build warms the compiler as well. */
  private async warm(thread: CompilerThread): Promise<void> {
    const { warmUp, onStatus } = this.options;
    onStatus({ kind: 'warming' });
    try {
      for (let round = 0; round < WARM_UP_BUILDS && this.waitingBuilds === 0; round++) {
        await this.enqueue(() => thread.call((service) => service.warmUp(warmUp)));
      }
    } finally {
      onStatus({ kind: 'ready' });
    }
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = Promise.allSettled([result]);
    return result;
  }
}
