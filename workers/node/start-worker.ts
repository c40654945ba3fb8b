import { Worker, type ResourceLimits, type Transferable } from 'node:worker_threads';
import { errorAt } from '../../engine/diagnostic.ts';
import type { WorkerHandle } from '../worker-client.ts';
import { entryPointPath, type EntryPoint } from './entry-points.ts';

/** Wasm keeps return addresses and most locals on the engine's own stack. This much outlasts a native 8 MiB. */
export const DEEP_STACK: ResourceLimits = { stackSizeMb: 64 };

/** The worker finds its port in `workerData`. */
export function startWorker(entryPoint: EntryPoint, resourceLimits: ResourceLimits = {}): WorkerHandle {
  // Comlink can talk to a port as it is, but not to Node's Worker.
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(entryPointPath(entryPoint), {
    workerData: port2,
    transferList: [port2 as unknown as Transferable],
    execArgv: [],
    resourceLimits,
  });
  return {
    endpoint: port1,
    failure: new Promise((resolve) => worker.on('error', (error: Error) => resolve(explained(error)))),
    async terminate() {
      await worker.terminate();
      port1.close();
    },
  };
}

function explained(error: NodeJS.ErrnoException): Error {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  return errorAt(
    'out-of-memory',
    "stopped, since Node's heap is full; NODE_OPTIONS=--max-old-space-size=MIB sets its size",
  );
}
