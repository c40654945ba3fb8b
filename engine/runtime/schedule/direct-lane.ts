import { now } from '../../clock.ts';
import type { DirectLauncher } from '../device.ts';
import { FatalError } from '../fatal.ts';
import { isHostVisible } from '../memory/allocations.ts';
import { noteWrite } from '../memory/coherence.ts';
import { ARENA, holdsAll } from '../memory/copies.ts';
import type { BatchReporter } from './batch-report.ts';
import type { CommandTimes, LaunchStep, MemoryAccess, Step } from './command.ts';

/** The way past a lane, for a tiny kernel that has nothing to wait for: a batch would cost far more than it does. */
export class DirectLane {
  constructor(
    private readonly launcher: DirectLauncher,
    private readonly reporter: BatchReporter,
  ) {}

  /** The one step of a command that can go this way. */
  accept(steps: readonly Step[]): LaunchStep | undefined {
    const step = steps[0];
    if (steps.length !== 1 || step?.kind !== 'launch' || step.reachesAllUsm || step.messageBytes > 0) return undefined;
    return this.launcher.accepts(step.launch) && step.reach.every(isInArena) ? step : undefined;
  }

  run({ launch, code, reach }: LaunchStep, times: CommandTimes): void {
    reach.forEach(noteAccess);
    const started = now();
    const failure = this.launcher.run(launch);
    const ended = now();
    if (failure) throw new FatalError([failure.diagnostic]);
    times.started = started;
    times.ended = ended;
    this.reporter.reportLaunch(code, ended - started);
  }
}

function isInArena({ region }: MemoryAccess): boolean {
  return isHostVisible(region.allocation) || holdsAll(region.allocation.copies, region, ARENA);
}

function noteAccess({ region, writes }: MemoryAccess): void {
  if (writes) noteWrite(region, ARENA);
}
