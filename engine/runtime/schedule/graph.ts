import type { Allocation } from '../memory/allocations.ts';
import { endOf } from '../memory/arena.ts';
import type { Command, CommandSpec, MemoryAccess } from './command.ts';

/** The accesses to one buffer that a later command may have to wait for. */
interface BufferUsers {
  readonly readers: Map<MemoryAccess, Command>;
  readonly writers: Map<MemoryAccess, Command>;
}

/** The commands that have not completed, and what each waits for. Adding or ending one visits only its neighbours. */
export class Graph {
  readonly pending = new Map<number, Command>();
  private readonly users = new WeakMap<Allocation, BufferUsers>();

  /** `onReady` is called in an order that honours every edge. */
  constructor(private readonly onReady: (command: Command) => void) {}

  /** `after` holds the ids of the commands that it depends on explicitly. A barrier holds back the rest of its queue. */
  add(spec: CommandSpec, after: Iterable<number> = [], isBarrier = false): Command {
    // Named fields: a spread here costs more than all the rest of a submission.
    const { id, work, queue, accesses, onComplete } = spec;
    const times = { submitted: performance.now(), started: undefined, ended: undefined };
    const command: Command = {
      id,
      work,
      queue,
      accesses,
      onComplete,
      state: 'blocked',
      blockers: 0,
      dependents: [],
      times,
    };
    for (const earlier of after) link(this.pending.get(earlier), command);
    for (const access of command.accesses) this.orderAccess(access, command);
    if (queue) {
      link(queue.fence, command);
      if (queue.inOrder || isBarrier) queue.fence = command;
      queue.pending.add(command);
    }
    this.pending.set(command.id, command);
    if (command.blockers === 0) this.makeReady([command]);
    return command;
  }

  complete(command: Command): void {
    command.state = 'complete';
    command.times.ended ??= performance.now();
    command.times.started ??= command.times.ended;
    this.pending.delete(command.id);
    command.queue?.pending.delete(command);
    for (const access of command.accesses) {
      const { readers, writers } = this.usersOf(access);
      (access.writes ? writers : readers).delete(access);
    }
    command.onComplete?.();
    this.makeReady(command.dependents.splice(0).filter((dependent) => --dependent.blockers === 0));
  }

  private makeReady(commands: Command[]): void {
    for (const command of commands) {
      command.state = 'ready';
      this.onReady(command);
      const dependents = command.dependents.splice(0);
      for (const dependent of dependents) {
        if (!sharesDevice(command, dependent)) command.dependents.push(dependent);
        else if (--dependent.blockers === 0) commands.push(dependent);
      }
    }
  }

  private orderAccess(access: MemoryAccess, command: Command): void {
    const { readers, writers } = this.usersOf(access);
    const { region } = access;
    for (const earlier of access.writes ? [writers, readers] : [writers]) {
      for (const [{ region: other }, user] of earlier) {
        if (user !== command && other.address < endOf(region) && region.address < endOf(other)) link(user, command);
      }
      if (access.writes) forgetCovered(earlier, access);
    }
    (access.writes ? writers : readers).set(access, command);
  }

  private usersOf({ region }: MemoryAccess): BufferUsers {
    let users = this.users.get(region.allocation);
    if (!users) {
      users = { readers: new Map(), writers: new Map() };
      this.users.set(region.allocation, users);
    }
    return users;
  }
}

/** Whoever waits for the new writer thereby waits for these, which keeps the edges of a long chain few. */
function forgetCovered(earlier: Map<MemoryAccess, Command>, { region }: MemoryAccess): void {
  for (const access of earlier.keys()) {
    if (region.address <= access.region.address && endOf(access.region) <= endOf(region)) earlier.delete(access);
  }
}

function link(earlier: Command | undefined, later: Command): void {
  if (!earlier || earlier.state === 'complete') return;
  if (earlier.state !== 'blocked' && sharesDevice(earlier, later)) return;
  earlier.dependents.push(later);
  later.blockers++;
}

/** A device runs its ready commands in order, so one may follow another there without waiting for it to complete. */
function sharesDevice({ work: first }: Command, { work: second }: Command): boolean {
  return first.kind === 'device' && second.kind === 'device' && first.device === second.device;
}
