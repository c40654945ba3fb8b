import { now } from '../../clock.ts';
import { fatalAt } from '../fatal.ts';
import { RUN_LIMITS } from '../limits.ts';
import type { Observers } from '../observers.ts';
import { newCommand, type Command, type CommandSpec, type CommandTimes } from './command.ts';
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
    if (this.pending.size >= RUN_LIMITS.unfinishedCommands) throw tooManyCommands();
    const command = newCommand(spec);
    const edges = this.ordering.add(command);
    for (const { from } of edges) link(this.pending.get(from), command);
    if (command.queue) command.queue.pending++;
    this.pending.set(command.id, command);
    if (this.observers.isAnyone) for (const observer of this.observers.all) observer.submitted?.(command, edges);
    if (command.blockers === 0) this.makeReady([command]);
    return command;
  }

  complete(command: Command): void {
    command.state = 'complete';
    command.times.ended ??= now();
    command.times.started ??= command.times.ended;
    this.pending.delete(command.id);
    if (command.queue) command.queue.pending--;
    if (this.observers.isAnyone) for (const observer of this.observers.all) observer.completed?.(command);
    else this.ordering.forget(command);
    command.onComplete?.();
    if (command.dependents.length > 0) {
      this.makeReady(command.dependents.splice(0).filter((dependent) => --dependent.blockers === 0));
    }
  }

  /** For a command that `run` completes while no other is pending. Only an observer has any use for its edges. */
  passThrough(spec: CommandSpec, run: (times: CommandTimes) => void): Command {
    const command = newCommand(spec);
    const { observers } = this;
    if (observers.isAnyone) {
      const edges = this.ordering.add(command);
      for (const observer of observers.all) observer.submitted?.(command, edges);
    }
    run(command.times);
    command.state = 'complete';
    if (observers.isAnyone) for (const observer of observers.all) observer.completed?.(command);
    command.onComplete?.();
    return command;
  }

  private makeReady(commands: Command[]): void {
    for (const command of commands) {
      command.state = 'ready';
      this.onReady(command);
      if (command.dependents.length === 0) continue;
      for (const dependent of command.dependents.splice(0)) {
        if (!sharesDevice(command, dependent)) command.dependents.push(dependent);
        else if (--dependent.blockers === 0) commands.push(dependent);
      }
    }
  }
}

function tooManyCommands(): Error {
  const count = RUN_LIMITS.unfinishedCommands.toLocaleString('en');
  const advice = 'wait for the queue now and then, or look for a loop that never ends';
  return fatalAt('limit', `the program was stopped with ${count} commands submitted and unfinished: ${advice}`);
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
