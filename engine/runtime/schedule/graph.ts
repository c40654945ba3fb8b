import type { Observers } from '../observers.ts';
import type { Command, CommandSpec } from './command.ts';
import { Ordering } from './ordering.ts';

/** The commands that have not completed, and what each waits for. Adding or ending one visits only its neighbours. */
export class Graph {
  readonly pending = new Map<number, Command>();
  private readonly ordering = new Ordering();

  /** `onReady` is called in an order that honours every edge. */
  constructor(
    private readonly onReady: (command: Command) => void,
    private readonly observers: Observers,
  ) {}

  add(spec: CommandSpec): Command {
    // Named fields: a spread here costs more than all the rest of a submission.
    const { id, location, statedShape, barrier, work, queue, accesses, onComplete } = spec;
    const times = { submitted: performance.now(), started: undefined, ended: undefined, timing: undefined };
    const command: Command = {
      id,
      location,
      statedShape,
      barrier,
      work,
      queue,
      accesses,
      onComplete,
      state: 'blocked',
      blockers: 0,
      dependents: [],
      times,
    };
    const edges = this.ordering.add(spec);
    for (const { from } of edges) link(this.pending.get(from), command);
    queue?.pending.add(command);
    this.pending.set(command.id, command);
    for (const observer of this.observers.all) observer.submitted?.(command, edges);
    if (command.blockers === 0) this.makeReady([command]);
    return command;
  }

  complete(command: Command): void {
    command.state = 'complete';
    command.times.ended ??= performance.now();
    command.times.started ??= command.times.ended;
    this.pending.delete(command.id);
    command.queue?.pending.delete(command);
    if (this.observers.all.size === 0) this.ordering.forget(command);
    for (const observer of this.observers.all) observer.completed?.(command);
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
