import { inviteGarbageCollection } from '../../workers/garbage.ts';
import type { RunningProgram, RunResult } from '../../workers/runner.ts';

/** The runner takes one program at a time, and a stopped one needs a moment to end. */
let runnerFree: Promise<unknown> = Promise.resolve();

/** Starts a program when the earlier ones have ended, and stops it when `signal` aborts. */
export function runInTurn(signal: AbortSignal, start: () => RunningProgram): Promise<RunResult> {
  const result = runnerFree.then(() => {
    signal.throwIfAborted();
    const running = start();
    const stop = (): void => running.stop();
    signal.addEventListener('abort', stop);
    return running.result.finally(() => signal.removeEventListener('abort', stop));
  });
  runnerFree = Promise.allSettled([result]).then(() => inviteGarbageCollection());
  return result;
}
