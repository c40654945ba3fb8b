import type { WorkerHandle } from '../worker-client.ts';

/** `name` is for messages: `the compiler`. */
export function handleOf(worker: Worker, name: string): WorkerHandle {
  return {
    endpoint: worker,
    failure: new Promise((resolve) => {
      worker.addEventListener('error', (event: Event) => {
        worker.terminate();
        resolve(new Error(event instanceof ErrorEvent ? event.message : `${name}'s script did not load`));
      });
    }),
    terminate() {
      worker.terminate();
      return Promise.resolve();
    },
  };
}
