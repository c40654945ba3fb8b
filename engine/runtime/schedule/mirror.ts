import type { DeviceOperation, ProgramMemory, Span } from '../device.ts';
import { isHostVisible, type Allocation, type Region } from '../memory/allocations.ts';
import { endOf } from '../memory/arena.ts';
import { noteWrite, type Coherence } from '../memory/coherence.ts';
import type { Copies, Places } from '../memory/copies.ts';
import { Shadow } from '../memory/shadow.ts';

/** The memory of a device that has its own, across batches. */
export interface Mirror {
  readonly place: Places;
  /** From the lowest to the highest address that the device has used. */
  reserved?: Span;
}

/** What one batch does to a mirror. It adds the transfers that its steps need to `operations`. */
export class MirrorPlan {
  private readonly reservedBefore: Span | undefined;
  /** It becomes the mirror's only when the batch is sealed: one that stays empty is never submitted. */
  private needed: Span | undefined;
  private readonly copiesBefore = new Map<Allocation, Copies>();
  /** Host and shared USM that is on the device for the rest of the batch. */
  private readonly shadowed = new Map<Allocation, Shadow>();
  private readonly writtenShadows = new Set<Shadow>();
  /** Host and shared USM that a `read` of this batch overwrites, so that it cannot be compared yet. */
  private readonly awaited = new Set<Allocation>();

  constructor(
    private readonly mirror: Mirror,
    private readonly operations: DeviceOperation[],
    private readonly coherence: Coherence,
    private readonly memory: ProgramMemory,
  ) {
    this.needed = this.reservedBefore = mirror.reserved;
  }

  /** Whether a copy or fill should treat the region as device memory. */
  holds({ allocation }: Region): boolean {
    return !isHostVisible(allocation) || this.shadowed.has(allocation);
  }

  /** Gives the device the region's current contents. False if that must wait for a later batch. */
  bring(region: Region): boolean {
    const { allocation } = region;
    this.touch(allocation);
    if (isHostVisible(allocation)) return this.shadow(allocation);
    return this.coherence.bringToDevice(region, this.mirror.place, (host, { address }) => {
      this.operations.push({ kind: 'write', address, host });
    });
  }

  noteDeviceWrite(region: Region): void {
    this.touch(region.allocation);
    const shadow = this.shadowed.get(region.allocation);
    if (shadow) this.writtenShadows.add(shadow);
    noteWrite(region, this.mirror.place);
  }

  noteHostWrite({ allocation }: Region): void {
    this.awaited.add(allocation);
  }

  cover(span: Span): void {
    const covered = this.needed ?? span;
    const address = Math.min(covered.address, span.address);
    const size = Math.max(endOf(covered), endOf(span)) - address;
    if (size !== this.needed?.size) this.needed = { address, size };
  }

  /** Adds the operations that open and close the batch. */
  seal(): void {
    const span = (this.mirror.reserved = this.needed);
    if (span && span !== this.reservedBefore) this.operations.unshift({ kind: 'reserve', span });
    for (const shadow of this.writtenShadows) this.operations.push(shadow.download());
  }

  commit(): void {
    for (const shadow of this.writtenShadows) shadow.merge();
  }

  /** After a failure: the host's copies count again, so a program that catches the error still has its data. */
  rollBack(): void {
    this.mirror.reserved = this.reservedBefore;
    for (const [allocation, copies] of this.copiesBefore) {
      allocation.copies = copies;
      allocation.shadows?.delete(this.mirror.place);
    }
  }

  private touch(allocation: Allocation): void {
    if (this.copiesBefore.has(allocation)) return;
    this.copiesBefore.set(allocation, allocation.copies);
    this.cover(allocation.block);
  }

  private shadow(allocation: Allocation): boolean {
    if (this.shadowed.has(allocation)) return true;
    if (this.awaited.has(allocation)) return false;
    allocation.shadows ??= new Map();
    const shadow = allocation.shadows.get(this.mirror.place) ?? new Shadow(allocation, this.memory);
    allocation.shadows.set(this.mirror.place, shadow);
    this.shadowed.set(allocation, shadow);
    for (const operation of shadow.upload()) this.operations.push(operation);
    return true;
  }
}
