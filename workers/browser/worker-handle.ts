import type { WorkerHandle } from '../worker-client.ts';

/** `name` is for messages: `the compiler`. */
export function handleOf(worker: Worker, name: string): WorkerHandle {
  // comlink holds a worker while its proxy lives, and a listener that led back to the proxy would keep its run for ever.
  const listening = new AbortController();
  const { signal } = listening;
  const terminate = (): Promise<void> => {
    // The default reason is an error, whose stack leads back there too.
    listening.abort('terminated');
    worker.terminate();
    return Promise.resolve();
  };
  return {
    endpoint: {
      postMessage: (message: unknown, transfer = []) => worker.postMessage(message, transfer),
      addEventListener: (type, listener) => worker.addEventListener(type, listener, { signal }),
      removeEventListener: (type, listener) => worker.removeEventListener(type, listener),
    },
    failure: new Promise((resolve) => {
      const fail = (event: Event): void => {
        void terminate();
        resolve(new Error(event instanceof ErrorEvent ? event.message : `${name}'s script did not load`));
      };
      worker.addEventListener('error', fail, { signal });
    }),
    terminate,
  };
}
