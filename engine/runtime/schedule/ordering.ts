/** SYCL's rules for which earlier commands a new one follows. */
import type { Allocation } from '../memory/allocations.ts';
import { BufferUsers, type Hazard } from './buffer-users.ts';
import type { CommandSpec, MemoryAccess, Queue } from './command.ts';

export type EdgeReason =
  | { readonly kind: 'event' | 'in-order' | 'barrier' }
  /** `allocation` is the id of the buffer's. An accessor that reads and writes counts as a write. */
  | { readonly kind: 'accessor'; readonly allocation: number; readonly hazard: Hazard };

/** Two commands may have several edges, for several reasons. */
export interface Edge {
  readonly from: number;
  readonly reason: EdgeReason;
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
    const edges: Edge[] = [];
    // An event that was never submitted has the id 0.
    for (const from of after) if (from > 0) edges.push({ from, reason: { kind: 'event' } });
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
    if (queue && !queue.inOrder) this.orderOf(queue).loose.delete(id);
    for (const { region } of accesses) {
      const users = this.buffers.get(region.allocation);
      users?.forget(region, id);
      if (!users?.isInUse) this.buffers.delete(region.allocation);
    }
  }

  private orderAccess({ region, writes }: MemoryAccess, id: number, edges: Edge[]): void {
    const { allocation } = region;
    let users = this.buffers.get(allocation);
    if (!users) this.buffers.set(allocation, (users = new BufferUsers(allocation)));
    const follow = (from: number, hazard: Hazard): void => {
      if (from !== id) edges.push({ from, reason: { kind: 'accessor', allocation: allocation.id, hazard } });
    };
    if (writes) users.write(region, id, follow);
    else users.read(region, id, follow);
  }

  private orderOf(queue: Queue): QueueOrder {
    let order = this.queues.get(queue);
    if (!order) this.queues.set(queue, (order = { loose: new Set() }));
    return order;
  }
}
