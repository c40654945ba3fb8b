/** Ordinary host memory that is not the host's to touch for a while: that of a copy under way, and that of a buffer. */
import type { Span } from '../runtime/device.ts';
import type { Allocation } from '../runtime/memory/allocations.ts';
import { endOf, overlaps } from '../runtime/memory/arena.ts';
import { Use } from './abi.ts';
import type { Actor, Order } from './order.ts';
import type { Party } from './wording.ts';

export interface CopyClaim extends Span {
  readonly actor: Actor;
  readonly party: Party;
}

export interface BufferClaim extends Span {
  readonly allocation: Allocation;
  /** The last command to have had an accessor. */
  user?: Party;
  /** A command whose results have not been brought home. */
  writer?: Party;
  /** The command that brings them home. */
  updater?: Actor;
  hostAccessors: number;
}

export type Conflict = { readonly copy: CopyClaim } | { readonly buffer: BufferClaim; readonly party: Party };

const LAST_ADDRESS = 2 ** 32 - 1;

export class HostClaims {
  private readonly copies = new Set<CopyClaim>();
  readonly buffers = new Map<Allocation, BufferClaim>();

  constructor(private readonly order: Pick<Order<unknown>, 'precedes'>) {}

  claimForCopy(claim: CopyClaim): void {
    this.copies.add(claim);
  }

  /** A buffer has no claim on memory that it will not write back to. */
  claimForBuffer(allocation: Allocation, returnsHome: boolean): void {
    const { userAddress, size } = allocation;
    if (!returnsHome) this.buffers.delete(allocation);
    else if (userAddress && !this.buffers.has(allocation))
      this.buffers.set(allocation, { allocation, address: userAddress, size, hostAccessors: 0 });
  }

  noteWrite(allocation: Allocation, party: Party): void {
    const claim = this.buffers.get(allocation);
    if (claim) Object.assign(claim, { writer: party, updater: undefined });
  }

  /** The copies that an access clashes with. */
  copiesAgainst(span: Span, use: number, by: Actor | undefined): CopyClaim[] {
    return [...this.copies].filter((copy) => overlaps(copy, span) && this.holds(copy, use, by));
  }

  /** For the host or a host task: a conflict, or else the first and last address around `span` where there is none. */
  judge(span: Span, use: number, by: Actor | undefined): Conflict | readonly [number, number] {
    const clear: [number, number] = [0, LAST_ADDRESS];
    const blocks = (claim: Span): boolean => {
      if (endOf(claim) <= span.address) clear[0] = Math.max(clear[0], endOf(claim));
      else if (claim.address >= endOf(span)) clear[1] = Math.min(clear[1], claim.address - 1);
      return overlaps(claim, span);
    };
    for (const copy of this.copies) if (this.holds(copy, use, by) && blocks(copy)) return { copy };
    for (const buffer of this.buffers.values()) {
      const isHome = buffer.updater !== undefined && this.order.precedes(buffer.updater, by);
      const party = use === Use.read ? (isHome ? undefined : buffer.writer) : (buffer.writer ?? buffer.user);
      if (party && buffer.hostAccessors === 0 && blocks(buffer) && !this.isLent(span)) return { buffer, party };
    }
    return clear;
  }

  /** Two buffers may be made from the same memory. */
  private isLent(span: Span): boolean {
    return [...this.buffers.values()].some((buffer) => buffer.hostAccessors > 0 && overlaps(buffer, span));
  }

  private holds(copy: CopyClaim, use: number, by: Actor | undefined): boolean {
    if (this.order.precedes(copy.actor, undefined)) {
      // The host has waited for it, so it can clash with nothing from now on.
      this.copies.delete(copy);
      return false;
    }
    if (use === Use.read && copy.party.use === Use.read) return false;
    // A copy that has not begun may be waiting for this very command.
    return !by || (copy.actor.clock !== undefined && !this.order.precedes(copy.actor, by));
  }
}
