/** Everything that lives in the arena, found by address. */
import type { SourceLocation } from '../../diagnostic.ts';
import type { ProgramMemory, Span } from '../device.ts';
import { RUN_LIMITS } from '../limits.ts';
import type { Observers } from '../observers.ts';
import { SyclError } from '../sycl-error.ts';
import { Arena, covers, indexAfter } from './arena.ts';
import { EVERYWHERE, type Copies, type Places } from './copies.ts';
import type { Shadow } from './shadow.ts';

export type UsmKind = 'host' | 'device' | 'shared';

/** What the program said that an allocation holds. */
export interface Elements {
  /** As clang spells it, without aliases: `float`, `sycl::vec<int, 4>`, or `void` for USM that counts bytes. */
  readonly type: string;
  readonly bytes: number;
  /** In SYCL's order. USM has one dimension. */
  readonly shape: readonly number[];
}

export interface Allocation extends Span {
  /** USM and buffers count from 1, as they are made. An internal one has 0. */
  readonly id: number;
  /** Where it was made, in a run that is observed. */
  readonly location?: SourceLocation;
  /** Absent from an internal one. */
  readonly elements?: Elements;
  /** `internal`: constant data, message buffers and a command's temporaries. */
  readonly kind: UsmKind | 'buffer' | 'internal';
  readonly block: Span;
  /** For USM: the indices of its device and context. */
  readonly owner?: { readonly device: number; readonly context: number };
  /** For a buffer: where `USER_MEMORY` starts. */
  readonly userAddress?: number;
  /** Not kept for host and shared USM, which the host may write at any time: those have `shadows`. */
  copies: Copies;
  shadows?: Map<Places, Shadow>;
}

/** A part of an allocation. */
export interface Region extends Span {
  readonly allocation: Allocation;
}

export interface AllocationRequest extends Pick<Allocation, 'kind' | 'size' | 'owner' | 'userAddress' | 'elements'> {
  readonly alignment?: number;
  /** Where its first contents are, if it has any. */
  readonly places?: Places;
}

/** Keeps a pointer just outside an allocation, such as its end, from being taken for one into a neighbour. */
const PADDING = 16;

export class Allocations {
  readonly deviceUsm = new Set<Allocation>();
  readonly hostVisibleUsm = new Set<Allocation>();
  readonly arena: Arena;
  private readonly byAddress: Allocation[] = [];
  private lastId = 0;

  constructor(
    memory: ProgramMemory,
    private readonly observers: Observers,
  ) {
    this.arena = new Arena(memory);
  }

  allocate({
    kind,
    size,
    owner,
    userAddress,
    elements,
    alignment,
    places = EVERYWHERE,
  }: AllocationRequest): Allocation {
    if (kind !== 'internal' && this.byAddress.length >= RUN_LIMITS.allocations) {
      const count = RUN_LIMITS.allocations.toLocaleString('en');
      throw new SyclError('memory_allocation', `a program can have ${count} USM allocations and buffers at a time`);
    }
    const block = this.arena.allocate(size + PADDING, alignment);
    if (!block) {
      throw new SyclError(
        'memory_allocation',
        `there is no room for ${size} more bytes: programs have 32-bit pointers, and so under 4 GiB in all`,
      );
    }
    const { address } = block;
    const id = kind === 'internal' ? 0 : ++this.lastId;
    const location = id > 0 ? this.observers.here() : undefined;
    // Named fields: a spread takes several times the time and the memory.
    const copies = [{ address, size, places }];
    const allocation = { kind, size, owner, userAddress, elements, id, location, address, block, copies };
    this.byAddress.splice(indexAfter(this.byAddress, address), 0, allocation);
    if (owner) this.usmLike(allocation).add(allocation);
    for (const observer of this.observers.all) observer.allocated?.(allocation);
    return allocation;
  }

  free(allocation: Allocation): void {
    for (const observer of this.observers.all) observer.freed?.(allocation);
    this.byAddress.splice(indexAfter(this.byAddress, allocation.address) - 1, 1);
    this.usmLike(allocation).delete(allocation);
    const release = (): void => this.arena.free(allocation.block);
    for (const observer of this.observers.all) if (observer.holdsBack?.(allocation, release)) return;
    release();
  }

  find(address: number): Allocation | undefined {
    const candidate = this.byAddress[indexAfter(this.byAddress, address) - 1];
    return candidate && covers(candidate, address) ? candidate : undefined;
  }

  private usmLike(allocation: Allocation): Set<Allocation> {
    return isHostVisible(allocation) ? this.hostVisibleUsm : this.deviceUsm;
  }
}

export function wholeOf(allocation: Allocation): Region {
  return { allocation, address: allocation.address, size: allocation.size };
}

export function isHostVisible({ kind }: Allocation): boolean {
  return kind === 'host' || kind === 'shared';
}
