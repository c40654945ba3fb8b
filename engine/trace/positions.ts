/** Locations and launches repeat with every command of a loop, so each is sent once and then goes by its position. */
import type { SourceLocation } from '../diagnostic.ts';
import { getOrAdd } from '../get-or-add.ts';
import type { Extent, KernelInfo } from '../ir/kernel.ts';
import type { LaunchShape } from '../runtime/launch-checks.ts';
import type { LaunchStep } from '../runtime/schedule/command.ts';
import type { TraceRecord } from './records.ts';
import { launchOf } from './summarize.ts';

interface SeenLocation extends SourceLocation {
  readonly position: number;
}

interface SeenLaunch {
  readonly step: LaunchStep;
  readonly stated: LaunchShape | undefined;
  readonly position: number;
}

export class Positions {
  private readonly locationsByLine = new Map<number, SeenLocation[]>();
  private locations = 0;
  private readonly launches = new Map<string, number>();
  /** It spares most commands the making of a key. */
  private readonly lastLaunches = new Map<KernelInfo, SeenLaunch>();

  constructor(private readonly send: (record: TraceRecord) => void) {}

  ofLocation(location: SourceLocation | undefined): number {
    if (!location) return 0;
    const seen = getOrAdd(this.locationsByLine, location.line, () => []);
    const known = seen.find(({ file, column }) => column === location.column && file === location.file);
    if (known) return known.position;
    this.send(['location', location]);
    seen.push({ ...location, position: ++this.locations });
    return this.locations;
  }

  ofLaunch(step: LaunchStep, stated: LaunchShape | undefined): number {
    const { kernel } = step.launch;
    const last = this.lastLaunches.get(kernel);
    if (last && isAlike(last, step, stated)) return last.position;
    const launch = launchOf(step, stated);
    const key = [kernel.key, launch.space.global, launch.space.local, launch.stated?.global, launch.reachesAllUsm];
    const position = getOrAdd(this.launches, key.join(' '), () => {
      this.send(['launch', launch]);
      return this.launches.size + 1;
    });
    this.lastLaunches.set(kernel, { step, stated, position });
    return position;
  }
}

function isAlike(last: SeenLaunch, { launch, reachesAllUsm }: LaunchStep, stated: LaunchShape | undefined): boolean {
  return (
    last.step.reachesAllUsm === reachesAllUsm &&
    isSameExtent(last.step.launch.globalSize, launch.globalSize) &&
    isSameExtent(last.step.launch.localSize, launch.localSize) &&
    isSameExtent(last.stated?.globalSize, stated?.globalSize)
  );
}

function isSameExtent(first: Extent | undefined, second: Extent | undefined): boolean {
  return first && second
    ? first[0] === second[0] && first[1] === second[1] && first[2] === second[2]
    : first === second;
}
