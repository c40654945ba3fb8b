/** Locations and launches repeat with every command of a loop, so each is sent once and then goes by its position. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Extent, KernelInfo } from '../ir/kernel.ts';
import type { LaunchShape } from '../runtime/launch-checks.ts';
import type { LaunchStep } from '../runtime/schedule/command.ts';
import type { TraceRecord } from './records.ts';
import { launchOf } from './summarize.ts';

interface SeenLaunch {
  readonly step: LaunchStep;
  readonly stated: LaunchShape | undefined;
  readonly position: number;
}

export class Positions {
  private readonly byKey = { location: new Map<string, number>(), launch: new Map<string, number>() };
  /** These two spare most commands the making of a key. */
  private readonly locations = new WeakMap<SourceLocation, number>();
  private readonly lastLaunches = new Map<KernelInfo, SeenLaunch>();

  constructor(private readonly send: (record: TraceRecord) => void) {}

  ofLocation(location: SourceLocation | undefined): number {
    if (!location) return 0;
    let position = this.locations.get(location);
    if (position === undefined) {
      position = this.find(`${location.line} ${location.column} ${location.file}`, ['location', location]);
      this.locations.set(location, position);
    }
    return position;
  }

  ofLaunch(step: LaunchStep, stated: LaunchShape | undefined): number {
    const { kernel } = step.launch;
    const last = this.lastLaunches.get(kernel);
    if (last && isAlike(last, step, stated)) return last.position;
    const launch = launchOf(step, stated);
    const key = [kernel.key, launch.space.global, launch.space.local, launch.stated?.global, launch.reachesAllUsm];
    const position = this.find(key.join(' '), ['launch', launch]);
    this.lastLaunches.set(kernel, { step, stated, position });
    return position;
  }

  private find(key: string, record: TraceRecord & { 0: 'location' | 'launch' }): number {
    const positions = this.byKey[record[0]];
    const known = positions.get(key);
    if (known !== undefined) return known;
    this.send(record);
    return positions.set(key, positions.size + 1).size;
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
