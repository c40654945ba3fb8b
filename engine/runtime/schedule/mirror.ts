import type { DeviceOperation, ProgramMemory, Span } from '../device.ts';
import { isHostVisible, type Allocation, type Region } from '../memory/allocations.ts';
import { endOf } from '../memory/arena.ts';
import { noteWrite, type Coherence, type Upload } from '../memory/coherence.ts';
import type { Copies, Places } from '../memory/copies.ts';
import { Shadow } from '../memory/shadow.ts';
import type { Transfer } from '../observers.ts';

/** The memory of a device that has its own, across batches. */
export interface Mirror {
  readonly place: Places;
  /** From the lowest to the highest address that the device has used. */
  reserved?: Span;
}

export type PlannedTransfer = Pick<Transfer, 'command' | 'allocation' | 'bytes' | 'direction'>;

/** What one batch does to a mirror. It adds the transfers that its steps need to `operations`. */
export class MirrorPlan {
  private readonly reservedBefore: Span | undefined;
  /** It becomes the mirror's only when the batch is sealed: one that stays empty is never submitted. */
  private needed: Span | undefined;
  private readonly copiesBefore = new Map<Allocation, Copies>();
  /** Host and shared USM that is on the device for the rest of the batch. */
  private readonly shadowed = new Map<Allocation, Shadow>();
  /** Each with the transfer that brings it back after the last command that wrote it. */
  private readonly writtenShadows = new Map<Shadow, PlannedTransfer>();
  /** Host and shared USM that a `read` of this batch overwrites, so that it cannot be compared yet. */
  private readonly awaited = new Set<Allocation>();
  private lastWriterOfAll = 0;

  constructor(
    private readonly mirror: Mirror,
    private readonly operations: DeviceOperation[],
    private readonly coherence: Coherence,
    private readonly memory: ProgramMemory,
    private readonly onTransfer: (transfer: PlannedTransfer) => void,
  ) {
    this.needed = this.reservedBefore = mirror.reserved;
  }

  /** Whether a copy or fill should treat the region as device memory. */
  holds({ allocation }: Region): boolean {
    return !isHostVisible(allocation) || this.shadowed.has(allocation);
  }

  /** Gives the device the region's current contents. False if that must wait for a later batch. */
  bring(region: Region, command: number): boolean {
    const { allocation } = region;
    this.touch(allocation);
    let bytes = 0;
    const upload: Upload = (host, address) => {
      this.operations.push({ kind: 'write', address, host });
      bytes += 'size' in host ? host.size : host.length;
    };
    const isReady = isHostVisible(allocation)
      ? this.shadow(allocation, upload)
      : this.coherence.bringToDevice({ region, place: this.mirror.place, command }, upload);
    if (bytes > 0) this.onTransfer({ command, allocation: allocation.id, bytes, direction: 'to-device' });
    return isReady;
  }

  noteDeviceWrite(region: Region, command: number): void {
    const { id, size } = region.allocation;
    this.touch(region.allocation);
    const shadow = this.shadowed.get(region.allocation);
    if (shadow) this.writtenShadows.set(shadow, { command, allocation: id, bytes: size, direction: 'to-host' });
    noteWrite(region, this.mirror.place);
  }

  /** It only names the command to blame for the transfers back: `noteDeviceWrite` must have had each allocation. */
  noteWriteToAllUsm(command: number): void {
    this.lastWriterOfAll = command;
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
    for (const [shadow, transfer] of this.writtenShadows) {
      this.operations.push(shadow.download());
      this.onTransfer({ ...transfer, command: Math.max(transfer.command, this.lastWriterOfAll) });
    }
  }

  commit(): void {
    for (const shadow of this.writtenShadows.keys()) shadow.merge();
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

  private shadow(allocation: Allocation, upload: Upload): boolean {
    if (this.shadowed.has(allocation)) return true;
    if (this.awaited.has(allocation)) return false;
    allocation.shadows ??= new Map();
    const shadow = allocation.shadows.get(this.mirror.place) ?? new Shadow(allocation, this.memory);
    allocation.shadows.set(this.mirror.place, shadow);
    this.shadowed.set(allocation, shadow);
    shadow.upload(upload);
    return true;
  }
}
