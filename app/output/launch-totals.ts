import type { LaunchReport } from '../../engine/runtime/events.ts';

/** Every launch of one kernel on one device. `ms` is their sum. */
export interface LaunchTotal extends LaunchReport {
  readonly count: number;
}

export class LaunchTotals {
  private readonly totals = new Map<string, LaunchTotal>();

  add(launch: LaunchReport): void {
    const key = [launch.kernel, launch.backend, launch.device, launch.image].join('\n');
    const { count, ms } = this.totals.get(key) ?? { count: 0, ms: 0 };
    this.totals.set(key, { ...launch, count: count + 1, ms: ms + launch.ms });
  }

  /** In the order of their first launch. */
  list(): LaunchTotal[] {
    return [...this.totals.values()];
  }
}
