import type { DeviceOptions } from '../../engine/process/async/device-source.ts';
import type { WorkerName } from '../run/platform.ts';
import { WorkerRunner } from '../run/worker-runner.ts';
import type { Runner } from '../runner.ts';
import { handleOf } from './worker-handle.ts';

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
    startWorker: (name) => handleOf(WORKERS[name](), `the ${name} worker`),
  });
}
