/** The memory that findings speak of, and its regions in the library. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Span } from '../runtime/device.ts';
import type { Allocation } from '../runtime/memory/allocations.ts';
import { Space, type CheckLibrary } from './library.ts';

export interface Memory extends Span {
  readonly kind: Allocation['kind'] | 'local-accessor' | 'local-variable';
  readonly location?: SourceLocation;
  /** The size of an element, or 1 where that is not known. */
  readonly elementBytes: number;
  /** Absent for local memory. */
  readonly allocation?: Allocation;
}

export interface Tracked extends Memory {
  readonly id: number;
  readonly region: number;
  freed?: { readonly location?: SourceLocation };
}

const SPACES: Record<Memory['kind'], number> = {
  internal: Space.open,
  device: Space.deviceUsm,
  host: Space.visibleUsm,
  shared: Space.visibleUsm,
  buffer: Space.buffer,
  'local-accessor': Space.local,
  'local-variable': Space.local,
};

/** This much of the USM that was freed last is not used again, so that a stale pointer still leads to it. */
const QUARANTINE_BYTES = 32 << 20;

export class Memories {
  private readonly byId = new Map<number, Tracked>();
  private readonly live = new Map<Allocation, Tracked>();
  private readonly quarantine = new Set<{ readonly size: number; readonly release: () => void }>();
  private quarantinedBytes = 0;
  private lastId = 0;

  constructor(private readonly library: CheckLibrary) {}

  add(memory: Memory, blockSize = memory.size): Tracked {
    const id = ++this.lastId;
    const region = this.library.add_region(memory.address, memory.size, blockSize, SPACES[memory.kind], id);
    const tracked = { ...memory, id, region };
    this.byId.set(id, tracked);
    return tracked;
  }

  remove(tracked: Tracked): void {
    this.library.free_region(tracked.region);
    this.byId.delete(tracked.id);
  }

  allocated(allocation: Allocation): void {
    const { address, size, kind, location, elements, block, userAddress } = allocation;
    const tracked = this.add(
      { address, size, kind, location, elementBytes: elements?.bytes ?? 1, allocation },
      block.size,
    );
    this.live.set(allocation, tracked);
    if (userAddress) this.library.define(tracked.region, 0, size, 1);
    // Only now, so that all that was freed since the last allocation stays recognisable.
    for (const oldest of this.quarantine) {
      if (this.quarantinedBytes <= QUARANTINE_BYTES) break;
      this.quarantine.delete(oldest);
      this.quarantinedBytes -= oldest.size;
      oldest.release();
    }
  }

  freed(allocation: Allocation, location: SourceLocation | undefined): void {
    const tracked = this.live.get(allocation);
    this.live.delete(allocation);
    if (!tracked) return;
    if (allocation.kind === 'internal') return this.remove(tracked);
    this.library.free_region(tracked.region);
    tracked.freed = { location };
  }

  /** False for a block so large that the address space cannot spare it. */
  hold({ block: { size } }: Allocation, release: () => void): boolean {
    if (size > 8 * QUARANTINE_BYTES) return false;
    this.quarantine.add({ size, release });
    this.quarantinedBytes += size;
    return true;
  }

  withId(id: number): Tracked | undefined {
    return this.byId.get(id);
  }

  of(allocation: Allocation): Tracked | undefined {
    return this.live.get(allocation);
  }

  /** Freed memory and the padding after an allocation count. */
  at(address: number): Tracked | undefined {
    return this.byId.get(this.library.id_at(address));
  }

  get liveUsm(): Tracked[] {
    return [...this.live.values()].filter(({ allocation }) => allocation?.owner);
  }
}
