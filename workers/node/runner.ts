import { availableParallelism } from 'node:os';
import { Writable } from 'node:stream';
import { Worker, type Transferable } from 'node:worker_threads';
import type { Platform, WorkerHandle, WorkerName } from '../run/platform.ts';
import { WorkerRunner } from '../run/worker-runner.ts';
import type { Runner } from '../runner.ts';
import { entryPointPath } from './entry-points.ts';

/** Wasm keeps return addresses and most locals on the engine's own stack. This much outlasts a native 8 MiB. */
const CALL_STACK_MB = 64;

/** `changes` may name an agent. Tests also change the platform, to stand in for a page that is not isolated, or for a larger machine. */
export function createNodeRunner(changes: Partial<Platform> = {}): Runner {
  return new WorkerRunner({
    sharesMemory: true,
    processors: availableParallelism(),
    eventBatchBytes: 2 << 20,
    startWorker,
    forwardInput,
    ...changes,
  });
}

function startWorker(name: WorkerName): WorkerHandle {
  // Comlink can talk to a port as it is, but not to Node's Worker.
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(entryPointPath(`${name}.worker`), {
    workerData: port2,
    transferList: [port2 as unknown as Transferable],
    execArgv: [],
    resourceLimits: name === 'program' ? { stackSizeMb: CALL_STACK_MB } : {},
  });
  return {
    endpoint: port1,
    failure: new Promise((resolve) => worker.on('error', resolve)),
    async terminate() {
      await worker.terminate();
      port1.close();
    },
  };
}

function forwardInput(write: (bytes: Uint8Array) => Promise<void>, signal: AbortSignal): Promise<void> {
  const { stdin } = process;
  return new Promise((resolve) => {
    const program = new Writable({ write: (bytes: Buffer, _encoding, done) => void write(bytes).then(() => done()) });
    const finish = (): void => {
      stdin.unpipe(program).off('error', finish).pause();
      resolve();
    };
    signal.addEventListener('abort', finish);
    stdin.on('error', finish).pipe(program).on('finish', finish);
  });
}
