import type { DeviceOptions } from '../../engine/process/async/device-source.ts';
import type { WorkerHandle, WorkerName } from '../run/platform.ts';
import { WorkerRunner } from '../run/worker-runner.ts';
import type { Runner } from '../runner.ts';

/** Vite finds workers by this exact form. */
const WORKERS: Record<WorkerName, () => Worker> = {
  program: () => new Worker(new URL('./program.worker.ts', import.meta.url), { type: 'module' }),
  kernel: () => new Worker(new URL('./kernel.worker.ts', import.meta.url), { type: 'module' }),
  device: () => new Worker(new URL('./device.worker.ts', import.meta.url), { type: 'module' }),
};

export function createBrowserRunner(options: DeviceOptions = {}): Runner {
  return new WorkerRunner({
    ...options,
    sharesMemory: crossOriginIsolated,
    processors: navigator.hardwareConcurrency,
    eventBatchBytes: 256 << 10,
    startWorker,
  });
}

function startWorker(name: WorkerName): WorkerHandle {
  const worker = WORKERS[name]();
  return {
    endpoint: worker,
    failure: new Promise((resolve) => {
      worker.onerror = ({ message }) => resolve(new Error(message || `the ${name} worker could not be loaded`));
    }),
    terminate() {
      worker.terminate();
      return Promise.resolve();
    },
  };
}
