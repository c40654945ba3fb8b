/** The page's side of the worker that parses and disassembles files. */
import type { Remote } from 'comlink';
import type { CodeRequest } from '../../engine/inspect/code-request.ts';
import type { Disassembly } from '../../engine/inspect/disassemble.ts';
import { INSPECT_LIMITS } from '../../engine/inspect/limits.ts';
import type { InspectedBytes } from '../../engine/inspect/tree.ts';
import { WorkerClient } from '../worker-client.ts';
import type { InspectorService } from './inspector.worker.ts';
import { handleOf } from './worker-handle.ts';

export class Inspector {
  private thread: WorkerClient<InspectorService> | undefined;

  constructor(private readonly toolchainUrl: string) {}

  async inspect(bytes: Uint8Array, name: string): Promise<InspectedBytes> {
    return { ...(await this.call((service) => service.inspect(bytes, name))), bytes };
  }

  disassemble(request: CodeRequest): Promise<Disassembly> {
    return this.call((service) => service.disassemble(request, this.toolchainUrl));
  }

  private call<T>(use: (service: Remote<InspectorService>) => Promise<T>): Promise<T> {
    if (!this.thread || this.thread.hasEnded) {
      const worker = new Worker(new URL('./inspector.worker.ts', import.meta.url), { type: 'module' });
      this.thread = new WorkerClient(handleOf(worker, 'the inspector'));
    }
    const { thread } = this;
    const timer = setTimeout(
      () => void thread.terminate(new Error(`it took more than ${INSPECT_LIMITS.seconds} seconds`)),
      INSPECT_LIMITS.seconds * 1000,
    );
    return thread.call(use).finally(() => clearTimeout(timer));
  }
}
