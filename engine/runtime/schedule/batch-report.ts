/** Tells the commands, the observers and the user when the parts of a batch ran. */
import { present } from '../../expect.ts';
import type { DeviceDescription, DeviceOutcome } from '../device.ts';
import type { RunEvent } from '../events.ts';
import type { KernelCode } from '../kernel-catalog.ts';
import type { Observers } from '../observers.ts';
import type { Batch, DeviceState } from './batch.ts';
import type { Command } from './command.ts';
import { timeParts, type Period } from './timing.ts';

export class BatchReporter {
  constructor(
    private readonly description: DeviceDescription,
    private readonly device: DeviceState,
    private readonly observers: Observers,
    private readonly emit: (event: RunEvent) => void,
  ) {}

  report({ parts, commands }: Pick<Batch, 'parts' | 'commands'>, outcome: DeviceOutcome, whole: Period): void {
    const { index: device, mirror } = this.device;
    if (mirror && parts.length > 0) {
      for (const observer of this.observers.all) observer.batchEnded?.(device, whole, outcome.prepareMs ?? 0);
    }
    const areLaunches = parts.map((part) => 'step' in part && part.step.kind === 'launch');
    let launches = 0;
    timeParts(areLaunches, outcome, whole).forEach((period, index) => {
      const part = present(parts[index]);
      if (!('step' in part)) {
        this.observers.noteTransfer({ ...part, ...period, device });
        return;
      }
      const { times } = part.command;
      times.started ??= period.started;
      times.ended = period.ended;
      times.timing = period.timing;
      if (part.step.kind === 'launch') this.reportLaunch(part.step.code, present(outcome.launchMs[launches++]));
    });
    placeEmptyCommands(commands, whole.started);
  }

  reportLaunch({ kernel, image }: KernelCode, ms: number): void {
    const { backend, name, simulated } = this.description;
    const launch = { kernel: kernel.name, backend, device: name, simulated, image: image.target, ms };
    this.emit({ kind: 'launch', launch });
  }
}

/** One that has nothing to do, such as a barrier, passes at the moment when the command before it ends. */
function placeEmptyCommands(commands: readonly Command[], started: number): void {
  let clock: number | undefined = started;
  for (const { work, times } of commands) {
    if (clock !== undefined && work.kind === 'device' && work.steps.length === 0) {
      times.started = times.ended = clock;
      times.timing = 'measured';
    }
    clock = times.ended;
  }
}
