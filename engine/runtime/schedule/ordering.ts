/** SYCL's rules for which earlier commands a new one follows. */
import type { Allocation, Region } from '../memory/allocations.ts';
import { endOf, overlaps } from '../memory/arena.ts';
import type { CommandSpec, MemoryAccess, Queue } from './command.ts';

export type Hazard = 'read-after-write' | 'write-after-read' | 'write-after-write';

export type EdgeReason =
  | { readonly kind: 'event' | 'in-order' | 'barrier' }
  /** `allocation` is the id of the buffer's. An accessor that reads and writes counts as a write. */
  | { readonly kind: 'accessor'; readonly allocation: number; readonly hazard: Hazard };

/** Two commands may have several edges, for several reasons. */
export interface Edge {
  readonly from: number;
  readonly reason: EdgeReason;
}

/** The accesses to one buffer that a later command may have to follow, with their commands. */
interface BufferUsers {
  readonly readers: Map<MemoryAccess, number>;
  readonly writers: Map<MemoryAccess, number>;
}

interface QueueOrder {
  /** What every later command follows: the last barrier, or the last command of an in-order queue. */
  fence?: Edge;
  /** The commands that the fence does not follow, and that a barrier for the whole queue therefore must. */
  readonly loose: Set<number>;
}

export class Ordering {
  private readonly buffers = new WeakMap<Allocation, BufferUsers>();
  private readonly queues = new WeakMap<Queue, QueueOrder>();

  /** Gives the edges into a new command. One that is implied by a chain of others may be left out. */
  add({ id, after = [], accesses, queue, barrier }: CommandSpec): Edge[] {
    // An event that was never submitted has the id 0.
    const edges: Edge[] = after.filter((from) => from > 0).map((from) => ({ from, reason: { kind: 'event' } }));
    for (const access of accesses) this.orderAccess(access, id, edges);
    if (!queue) return edges;

    const order = this.orderOf(queue);
    if (order.fence) edges.push(order.fence);
    if (barrier === 'queue') {
      for (const from of order.loose) edges.push({ from, reason: { kind: 'barrier' } });
      order.loose.clear();
    }
    if (queue.inOrder || barrier) order.fence = { from: id, reason: { kind: queue.inOrder ? 'in-order' : 'barrier' } };
    else order.loose.add(id);
    return edges;
  }

  /** Spares later commands their edges from this one, which has completed. */
  forget({ id, accesses, queue }: CommandSpec): void {
    if (queue) this.orderOf(queue).loose.delete(id);
    for (const access of accesses) {
      const { readers, writers } = this.usersOf(access);
      (access.writes ? writers : readers).delete(access);
    }
  }

  private orderAccess(access: MemoryAccess, id: number, edges: Edge[]): void {
    const { readers, writers } = this.usersOf(access);
    const { region, writes } = access;
    const follow = (earlier: Map<MemoryAccess, number>, hazard: Hazard): void => {
      for (const [other, from] of earlier) {
        if (from !== id && overlaps(region, other.region)) {
          edges.push({ from, reason: { kind: 'accessor', allocation: region.allocation.id, hazard } });
        }
        // Whoever follows the new writer thereby follows this, which keeps the edges of a long chain few.
        if (writes && contains(region, other.region)) earlier.delete(other);
      }
    };
    follow(writers, writes ? 'write-after-write' : 'read-after-write');
    if (writes) follow(readers, 'write-after-read');
    (writes ? writers : readers).set(access, id);
  }

  private usersOf({ region }: MemoryAccess): BufferUsers {
    let users = this.buffers.get(region.allocation);
    if (!users) this.buffers.set(region.allocation, (users = { readers: new Map(), writers: new Map() }));
    return users;
  }

  private orderOf(queue: Queue): QueueOrder {
    let order = this.queues.get(queue);
    if (!order) this.queues.set(queue, (order = { loose: new Set() }));
    return order;
  }
}

function contains(outer: Region, inner: Region): boolean {
  return outer.address <= inner.address && endOf(inner) <= endOf(outer);
}
