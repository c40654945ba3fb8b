import { transfer } from 'comlink';
import { WorkerClient } from '../worker-client.ts';
import { DeviceSearch } from './device-search.ts';
import type { kernelService } from './kernel-service.ts';
import type { Platform } from './platform.ts';
import type { ProgramService } from './program-service.ts';

/** More threads than this cost more to start for each run than they gain. */
const MAXIMUM_THREADS = 16;

/** The threads that run kernels, the program's included. */
export function kernelThreads({ sharesMemory, processors }: Platform): number {
  return sharesMemory ? Math.min(Math.max(processors, 2), MAXIMUM_THREADS) : 1;
}

/**
 * The workers of one run. They are started ahead of it and terminated after it, whatever its ending: that is the one
 * sure way to get gigabytes of shared memory back at once.
 */
export class Crew {
  readonly program: WorkerClient<ProgramService>;
  /** Where memory cannot be shared, the program's worker opens the asynchronous devices for itself. */
  readonly localDevices?: DeviceSearch;
  private readonly pool: readonly WorkerClient<typeof kernelService>[];

  constructor(platform: Platform) {
    this.program = new WorkerClient(platform.startWorker('program'));
    if (!platform.sharesMemory) {
      this.localDevices = new DeviceSearch(
        this.program.call((service) => service.openDevices({ agentUrl: platform.agentUrl })),
      );
    }
    this.pool = Array.from(
      { length: kernelThreads(platform) - 1 },
      () => new WorkerClient(platform.startWorker('kernel')),
    );
  }

  /** Gives the ports on which the program's worker reaches the pool. */
  connectPool(): Promise<MessagePort[]> {
    const connections = this.pool.map(async (worker) => {
      const { port1, port2 } = new MessageChannel();
      await worker.call((service) => service.connect(transfer(port1, [port1])));
      return port2;
    });
    return Promise.all(connections);
  }

  /** Settles if any of them dies. */
  get failure(): Promise<Error> {
    return Promise.race([this.program, ...this.pool].map(({ worker }) => worker.failure));
  }

  async terminate(): Promise<void> {
    await Promise.all([this.program, ...this.pool].map((client) => client.terminate()));
  }
}
