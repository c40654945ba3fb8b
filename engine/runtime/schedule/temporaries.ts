import { getOrAdd } from '../../get-or-add.ts';
import type { Allocation, Allocations } from '../memory/allocations.ts';
import { ARENA, EVERYWHERE } from '../memory/copies.ts';

export interface Temporary {
  readonly allocation: Allocation;
  release(): void;
}

/** Memory that lasts for one command, such as a reduction's partial results. */
export class Temporaries {
  private readonly shared = new Map<string, { readonly allocation: Allocation; users: number }>();

  constructor(private readonly allocations: Allocations) {}

  own(size: number, filledByHost: boolean): Temporary {
    const allocation = this.allocations.allocate({ kind: 'internal', size, places: filledByHost ? ARENA : EVERYWHERE });
    return { allocation, release: () => this.allocations.free(allocation) };
  }

  /**
   * A device runs one command at a time, so those that wait for it can all have the same memory as their `ordinal`th.
   * Otherwise a long queue would grow the arena, and the device would have to move its whole mirror.
   */
  sharedOn(device: number, ordinal: number, size: number): Temporary {
    const key = `${device} ${ordinal} ${size}`;
    const entry = getOrAdd(this.shared, key, () => ({ allocation: this.own(size, false).allocation, users: 0 }));
    entry.users++;
    return {
      allocation: entry.allocation,
      release: () => {
        if (--entry.users > 0) return;
        this.shared.delete(key);
        this.allocations.free(entry.allocation);
      },
    };
  }
}
