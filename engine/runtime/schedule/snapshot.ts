/** Reads an allocation at the moment when a command completes, without changing where its contents count as being. */
import type { SourceLocation } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import type { DeviceOperation } from '../device.ts';
import { isHostVisible, type Allocation } from '../memory/allocations.ts';
import { hostSpan } from '../memory/coherence.ts';
import { ARENA, EVERYWHERE, HOST_PLACES, runsWithin } from '../memory/copies.ts';
import type { ProgramView } from '../memory/program-view.ts';
import type { RunObserver } from '../observers.ts';
import type { Command } from './command.ts';
import type { Lane } from './lane.ts';

export const MAX_SNAPSHOT_BYTES = 4 << 20;

export interface SnapshotRequest {
  readonly command: number;
  readonly allocation: number;
  /** In bytes. The snapshot has what follows, up to `MAX_SNAPSHOT_BYTES`. */
  readonly offset: number;
}

/** What comes with a snapshot's bytes. It lets whoever asked tell whether this run did the same as an earlier one. */
export interface SnapshotFacts {
  readonly commandLocation?: SourceLocation;
  /** Absent if the allocation was not live. */
  readonly allocationSize?: number;
  /** The runtime knows that nothing has written it. It cannot know that of host or shared USM. */
  readonly isUnwritten: boolean;
}

export class SnapshotTaker implements RunObserver {
  /** While it is, nothing may start and no wait may end, so that the memory stays as the command left it. */
  isDue = false;
  private allocation?: Allocation;
  private commandLocation?: SourceLocation;
  private bytes?: Uint8Array;

  constructor(
    readonly request: SnapshotRequest,
    private readonly view: ProgramView,
    private readonly deliver: (facts: SnapshotFacts, bytes: Uint8Array) => void,
  ) {}

  allocated(allocation: Allocation): void {
    if (allocation.id === this.request.allocation) this.allocation = allocation;
  }

  freed(allocation: Allocation): void {
    if (allocation === this.allocation) this.allocation = undefined;
  }

  completed({ id, location }: Command): void {
    if (id !== this.request.command) return;
    this.isDue = true;
    this.commandLocation = location;
  }

  /** Never blocks. Says whether anything changed. */
  advance(lanes: readonly Lane[]): boolean {
    if (!this.isDue || lanes.some((lane) => lane.isBusy)) return false;
    const { allocation, commandLocation } = this;
    if (allocation && !this.bytes) {
      this.bytes = this.startReading(allocation, lanes);
      return true;
    }
    const isUnwritten =
      allocation !== undefined &&
      !isHostVisible(allocation) &&
      allocation.copies.every(({ places }) => places === EVERYWHERE);
    this.isDue = false;
    this.deliver({ commandLocation, allocationSize: allocation?.size, isUnwritten }, this.bytes ?? new Uint8Array());
    return true;
  }

  private startReading(allocation: Allocation, lanes: readonly Lane[]): Uint8Array {
    const offset = Math.min(this.request.offset, allocation.size);
    const span = { address: allocation.address + offset, size: Math.min(allocation.size - offset, MAX_SNAPSHOT_BYTES) };
    const bytes = this.view.memory.allocateBytes(span.size);
    const reads = new Map(lanes.map((lane): [Lane, DeviceOperation[]] => [lane, []]));
    // While no batch is under way, the arena has all that devices wrote to host and shared USM.
    const runs = isHostVisible(allocation) ? [{ ...span, places: ARENA }] : runsWithin(allocation.copies, span);
    for (const run of runs) {
      const part = bytes.subarray(run.address - span.address).subarray(0, run.size);
      if (run.places & HOST_PLACES) {
        part.set(this.view.bytes(hostSpan(allocation, run, run.places)));
      } else {
        const holder = present(lanes.find((lane) => lane.isAmong(run.places)));
        present(reads.get(holder)).push({ kind: 'read', address: run.address, host: part });
      }
    }
    for (const [lane, operations] of reads) lane.readBack(operations);
    return bytes;
  }
}
