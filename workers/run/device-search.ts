import { messageOf } from '../../engine/expect.ts';
import type { DeviceListing } from '../../engine/process/async/device-source.ts';

const PATIENCE_MS = 15_000;

export const NO_ANSWER = 'The GPU does not answer: it may still be busy with a kernel that never ends.';

/** A search for asynchronous devices that cannot keep a program from running, however stuck the GPU is. */
export class DeviceSearch {
  private readonly found: Promise<DeviceListing>;
  private readonly outOfPatience: Promise<DeviceListing>;

  constructor(search: Promise<DeviceListing>) {
    this.found = search.catch((error: unknown) => nothing(`The search for GPUs failed: ${messageOf(error)}`));
    this.outOfPatience = new Promise((resolve) => {
      const timer = setTimeout(() => resolve(nothing(NO_ANSWER)), PATIENCE_MS);
      void this.found.then(() => clearTimeout(timer));
    });
  }

  /** A late answer counts from then on. */
  listing(): Promise<DeviceListing> {
    return Promise.race([this.found, this.outOfPatience]);
  }
}

function nothing(notice: string): DeviceListing {
  return { descriptions: [], notices: [notice] };
}
