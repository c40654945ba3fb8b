/** The page's side of the compiler: it loads, warms, queues for and, when it must, replaces the worker. */
import { proxy, type Remote } from 'comlink';
import type { AssistRequest } from '../../engine/assist/assistant.ts';
import type { Suggestions } from '../../engine/assist/completion-output.ts';
import { DiagnosticError, type Diagnostic } from '../../engine/diagnostic.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { messageOf } from '../../engine/expect.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import { BUILD_LIMITS } from '../../engine/toolchain/limits.ts';
import { endlessBuild, withStepLimit } from '../step-limit.ts';
import { WorkerClient } from '../worker-client.ts';
import type { Build, BuildRequest, CompilerService, NodeFileAddress } from './compiler-protocol.ts';
import { handleOf } from './worker-handle.ts';

type CompilerThread = WorkerClient<CompilerService>;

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
/** The least that a restart is taken to cost. */
const RESTART_MS = 5000;
/** Half-typed code can keep clang busy for ever. */
export const ASSIST_LIMIT_MS = 60_000;

interface Instance {
  readonly thread: CompilerThread;
  readonly loaded: Promise<void>;
}

export class Compiler {
  private instance: Instance | undefined;
  /** Settles when the worker has finished everything in the queue. */
  private queue: Promise<unknown> = Promise.resolve();
  private waitingBuilds = 0;
  /** A cold build's time on this machine, and so how long a build may wait for help with older text. */
  private restartMs = RESTART_MS;
  private status: CompilerStatus['kind'] = 'loading';
  /** The editor's request that the worker is busy with. */
  private assisting?: { readonly request: AssistRequest; readonly thread: CompilerThread };

  constructor(private readonly options: CompilerOptions) {}

  /** Starts loading, unless that has begun already and has not failed. */
  start(): void {
    this.liveInstance();
  }

  /** Waits for the toolchain if it must. When `signal` aborts, it rejects at once and reports nothing more. */
  build(request: BuildRequest, signal: AbortSignal, onGraph: (graph: readonly ActionReport[]) => void): Promise<Build> {
    this.waitingBuilds++;
    // A check of these very files is the build's own first step.
    if (this.assisting?.request.files !== request.files) this.limitAssisting(this.restartMs);
    const built = this.enqueue(() => this.buildNow(request, signal, onGraph)).finally(() => this.waitingBuilds--);
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(new Error('the build was stopped')));
      built.then(resolve, reject);
    });
  }

  diagnose(request: AssistRequest, signal: AbortSignal): Promise<Diagnostic[] | undefined> {
    return this.assist(request, signal, (service) => service.diagnose(request));
  }

  suggest(request: AssistRequest, offset: number, signal: AbortSignal): Promise<Suggestions | undefined> {
    return this.assist(request, signal, (service) => service.suggest(request, offset));
  }

  nodeFile(request: BuildRequest, address: NodeFileAddress): Promise<Uint8Array> {
    return this.enqueue(async () => {
      const { thread, loaded } = this.liveInstance();
      await loaded;
      return thread.call((service) => service.nodeFile(request, address));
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
        if (!settled) void thread.terminate(new Error('the build was stopped'));
      }, STOP_GRACE_MS);
    });
    const { stepSeconds: seconds } = BUILD_LIMITS;
    try {
      return await withStepLimit({ seconds, message: endlessBuild(seconds) }, (onStep) => {
        // Progress comes on a port of its own, so it can arrive after the result.
        const report = proxy((graph: readonly ActionReport[]) => {
          onStep();
          if (!settled && !signal.aborted) onGraph(graph);
        });
        return thread.call((service) => service.build(request, report));
      });
    } catch (error) {
      // The driver gives every failure of the user's as a result, so this worker's state can no longer be trusted.
      const crash = new Error(`the compiler crashed (${messageOf(error)}), and has been restarted`, { cause: error });
      void thread.terminate(crash);
      this.start();
      throw error instanceof DiagnosticError ? error : crash;
    } finally {
      settled = true;
    }
  }

  /**
   * Waits for the toolchain if it must.
   * Gives nothing when `signal` has aborted or a build is waiting by the time that its turn comes, or when the compiler
   * fails, which a build will explain.
   */
  private assist<T>(
    request: AssistRequest,
    signal: AbortSignal,
    ask: (service: Remote<CompilerService>) => Promise<T>,
  ): Promise<T | undefined> {
    const isUnwanted = (): boolean => signal.aborted || this.waitingBuilds > 0 || this.status === 'failed';
    const answered = this.enqueue(async () => {
      if (isUnwanted()) return undefined;
      const { thread, loaded } = this.liveInstance();
      await loaded;
      if (!isUnwanted()) await thread.call((service) => service.prepare(request));
      if (isUnwanted()) return undefined;
      this.assisting = { request, thread };
      this.limitAssisting(ASSIST_LIMIT_MS);
      return thread.call(ask).finally(() => (this.assisting = undefined));
    });
    return answered.catch(() => undefined);
  }

  /** clang cannot be interrupted, so the worker is replaced if it is still at the same request by then. */
  private limitAssisting(ms: number): void {
    const { assisting } = this;
    if (!assisting) return;
    setTimeout(() => {
      if (this.assisting !== assisting) return;
      void assisting.thread.terminate(new Error('the compiler took too long'));
      this.start();
    }, ms);
  }

  private announce(status: CompilerStatus): void {
    this.status = status.kind;
    this.options.onStatus(status);
  }

  private liveInstance(): Instance {
    if (this.instance && !this.instance.thread.hasEnded) return this.instance;
    const worker = new Worker(new URL('./compiler.worker.ts', import.meta.url), { type: 'module' });
    const thread = new WorkerClient<CompilerService>(handleOf(worker, 'the compiler'));
    const loaded = this.load(thread);
    // A failure to load has gone to `onStatus`, and a worker that dies in its warm-up is replaced by the next build.
    loaded.then(() => this.warm(thread)).catch((error: unknown) => void thread.terminate(new Error(messageOf(error))));
    return (this.instance = { thread, loaded });
  }

  private async load(thread: CompilerThread): Promise<void> {
    const { toolchainUrl } = this.options;
    let settled = false;
    const report = proxy((loaded: number, total: number) => {
      if (!settled) this.announce({ kind: 'loading', loaded, total });
    });
    report(0, 0);
    try {
      await thread.call((service) => service.load(toolchainUrl, report));
    } catch (error) {
      this.announce({ kind: 'failed', reason: messageOf(error) });
      throw new Error(`the compiler could not be loaded: ${messageOf(error)}`, { cause: error });
    } finally {
      settled = true;
    }
  }

  /** Gives way to the user, whose own build warms the compiler as well. */
  private async warm(thread: CompilerThread): Promise<void> {
    const { warmUp } = this.options;
    this.announce({ kind: 'warming' });
    try {
      for (let round = 0; round < WARM_UP_BUILDS && this.waitingBuilds === 0; round++) {
        await this.enqueue(async () => {
          const start = performance.now();
          await thread.call((service) => service.warmUp(warmUp));
          this.restartMs = Math.max(this.restartMs, performance.now() - start);
        });
      }
    } finally {
      if (this.instance?.thread === thread) this.announce({ kind: 'ready' });
    }
  }

  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = Promise.allSettled([result]);
    return result;
  }
}
