/** What a worker of the host device's pool does. It serves one run. */
import { expose } from 'comlink';
import { KernelThread, type KernelThreadSetup } from '../../engine/process/host/kernel-thread.ts';

/** For the program's worker, which owns the memory. */
export const poolThread = {
  async start(setup: KernelThreadSetup): Promise<void> {
    const thread = await KernelThread.start(setup);
    // The answer has to leave before this thread blocks.
    setTimeout(() => thread.serve());
  },
};

export const kernelService = {
  connect(programPort: MessagePort): void {
    expose(poolThread, programPort);
  },
};
