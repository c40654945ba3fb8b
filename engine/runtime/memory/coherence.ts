/** Brings the current contents of buffers and device USM to where they are needed, and only then. */
import { now } from '../../clock.ts';
import { present } from '../../expect.ts';
import type { Span } from '../device.ts';
import type { Observers } from '../observers.ts';
import { isHostVisible, type Allocation, type Region } from './allocations.ts';
import { overlaps } from './arena.ts';
import { afterCopy, afterWrite, ARENA, holdsAll, HOST_PLACES, missingFrom, type Places, type Run } from './copies.ts';
import type { ProgramView } from './program-view.ts';

/** What is to be brought where, and the id of the command that needs it there. */
export interface Need {
  readonly region: Region;
  readonly place: Places;
  readonly command: number;
}

/** Asks one of the devices in `holders` to read a region back to a place on the host. It does not wait. */
export type RequestDownload = (holders: Places, need: Need) => void;

/** Writes bytes of the host's to an address in a mirror. */
export type Upload = (host: Span | Uint8Array, address: number) => void;

export class Coherence {
  /** The regions of the downloads that were asked for and have not ended. */
  private readonly awaited = new Set<Region>();

  constructor(
    private readonly view: ProgramView,
    private readonly requestDownload: RequestDownload,
    private readonly observers: Observers,
  ) {}

  /** Makes `place` hold the region. False if a device must give it back first: ask again after its next batch. */
  bringToHost(need: Need): boolean {
    const {
      region: { allocation },
      place,
      command,
    } = need;
    return this.bring(need, place, (source, run) => {
      const started = now();
      this.view.copy(source, hostSpan(allocation, run, place).address);
      const period = { started, ended: now(), timing: 'measured' } as const;
      const direction = place === ARENA ? 'to-device' : 'to-host';
      this.observers.noteTransfer({ command, allocation: allocation.id, bytes: run.size, direction, ...period });
    });
  }

  /** The same for a device's mirror. */
  bringToDevice(need: Need, upload: Upload): boolean {
    return this.bring(need, ARENA, (source, run) => upload(source, run.address));
  }

  /** Nothing may use a region that is on its way to the host: what arrives would overwrite newer contents. */
  isAwaited(region: Region): boolean {
    return this.awaited.size > 0 && [...this.awaited].some((other) => overlaps(other, region));
  }

  stopAwaiting({ region }: Need): void {
    this.awaited.delete(region);
  }

  private bring({ region, place, command }: Need, stop: Places, move: (source: Span, run: Run) => void): boolean {
    const { allocation } = region;
    if (this.isAwaited(region)) return false;
    if (holdsAll(allocation.copies, region, place)) return true;
    let ready = true;
    for (const run of missingFrom(allocation.copies, region, place)) {
      if (run.places & HOST_PLACES) {
        move(hostSpan(allocation, run, run.places), run);
        allocation.copies = afterCopy(allocation.copies, run, place);
      } else {
        const missing = { allocation, address: run.address, size: run.size };
        this.awaited.add(missing);
        this.requestDownload(run.places, { region: missing, place: stop, command });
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
