import { availableParallelism } from 'node:os';
import { Writable } from 'node:stream';
import type { Platform } from '../run/platform.ts';
import { WorkerRunner } from '../run/worker-runner.ts';
import type { Runner } from '../runner.ts';
import { DEEP_STACK, startWorker } from './start-worker.ts';

/** `changes` may name an agent. Tests also change the platform, to stand in for a page that is not isolated, or for a larger machine. */
export function createNodeRunner(changes: Partial<Platform> = {}): Runner {
  return new WorkerRunner({
    sharesMemory: true,
    processors: availableParallelism(),
    eventBatchBytes: 2 << 20,
    startWorker: (name) => startWorker(`${name}.worker`, name === 'program' ? DEEP_STACK : {}),
    forwardInput,
    ...changes,
  });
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
