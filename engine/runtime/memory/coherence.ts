/** Brings the current contents of buffers and device USM to where they are needed, and only then. */
import { present } from '../../expect.ts';
import type { Span } from '../device.ts';
import { isHostVisible, type Allocation, type Region } from './allocations.ts';
import { afterCopy, afterWrite, ARENA, HOST_PLACES, missingFrom, type Places, type Run } from './copies.ts';
import type { ProgramView } from './program-view.ts';

/** Asks one of the devices in `holders` to read a region back to a place on the host. It does not wait. */
export type RequestDownload = (holders: Places, region: Region, place: Places) => void;

export class Coherence {
  constructor(
    private readonly view: ProgramView,
    private readonly requestDownload: RequestDownload,
  ) {}

  /** Makes `place` hold the region. False if a device must give it back first: ask again after its next batch. */
  bringToHost(region: Region, place: Places): boolean {
    const { allocation } = region;
    return this.bring(region, place, place, (source, run) =>
      this.view.copy(source, hostSpan(allocation, run, place).address),
    );
  }

  /** The same for a device's mirror. `upload` must write `source` there, at `run.address`. */
  bringToDevice(region: Region, mirror: Places, upload: (source: Span, run: Span) => void): boolean {
    return this.bring(region, mirror, ARENA, upload);
  }

  private bring(region: Region, place: Places, stop: Places, move: (source: Span, run: Run) => void): boolean {
    const { allocation } = region;
    let ready = true;
    for (const run of missingFrom(allocation.copies, region, place)) {
      if (run.places & HOST_PLACES) {
        move(hostSpan(allocation, run, run.places), run);
        allocation.copies = afterCopy(allocation.copies, run, place);
      } else {
        this.requestDownload(run.places, { allocation, address: run.address, size: run.size }, stop);
        ready = false;
      }
    }
    return ready;
  }
}

/** From now on `place` alone holds the region. */
export function noteWrite(region: Region, place: Places): void {
  const { allocation } = region;
  if (!isHostVisible(allocation)) allocation.copies = afterWrite(allocation.copies, region, place);
}

/** Where a part of an allocation lies in one of these places on the host. */
export function hostSpan(allocation: Allocation, { address, size }: Span, places: Places): Span {
  if (places & ARENA) return { address, size };
  return { address: present(allocation.userAddress, "a buffer's host memory") + address - allocation.address, size };
}
