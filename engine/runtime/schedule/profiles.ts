import { fatalAt } from '../fatal.ts';
import { RUN_LIMITS } from '../limits.ts';
import type { CommandTimes } from './command.ts';

/** The times of the latest commands of profiling queues. Nothing tells the runtime when an event is destroyed. */
export class Profiles {
  private recent = new Map<number, CommandTimes>();
  private older = new Map<number, CommandTimes>();
  private forgottenBelow = 0;

  add(command: number, times: CommandTimes): void {
    if (this.recent.size === RUN_LIMITS.profiledCommands) {
      if (this.older.size > 0) [this.forgottenBelow = 0] = this.recent.keys();
      [this.older, this.recent] = [this.recent, new Map<number, CommandTimes>()];
    }
    this.recent.set(command, times);
  }

  /** Undefined if the command's queue does not profile. */
  get(command: number): CommandTimes | undefined {
    const times = this.recent.get(command) ?? this.older.get(command);
    if (times || command >= this.forgottenBelow) return times;
    const count = RUN_LIMITS.profiledCommands.toLocaleString('en');
    throw fatalAt('limit', `this event's times are gone: they are kept for the latest ${count} commands`);
  }
}
