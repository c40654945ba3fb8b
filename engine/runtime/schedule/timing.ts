/** When each part of a batch ran, as far as its device can tell. */
import { now, TIME_ORIGIN } from '../../clock.ts';
import type { DeviceOutcome } from '../device.ts';

/** In milliseconds, by `performance.now()`. */
export interface Period {
  readonly started: number;
  readonly ended: number;
}

/**
 * `measured`: its start and its end. `duration`: its length, while its start follows from the order of its batch.
 * `share`: an equal part of what is left of its batch's time.
 */
export type Timing = 'measured' | 'duration' | 'share';

export interface TimedPeriod extends Period {
  readonly timing: Timing;
}

/** The program may ask for an outcome long after the device had it. */
export function periodOf({ busyMs = Infinity }: DeviceOutcome, submitted: number): Period {
  return { started: submitted, ended: Math.min(submitted + busyMs, now()) };
}

/** One period for each part, in order, up to a launch that did not end. */
export function timeParts(areLaunches: readonly boolean[], outcome: DeviceOutcome, batch: Period): TimedPeriod[] {
  const { launchMs, launchStarts, launchesShareTime, prepareMs = 0 } = outcome;
  const transfers = areLaunches.filter((isLaunch) => !isLaunch).length;
  const spareMs = Math.max(0, batch.ended - batch.started - prepareMs - launchMs.reduce((sum, ms) => sum + ms, 0));
  const transferTiming = areLaunches.length === 1 ? 'measured' : 'share';
  const launchTiming = launchStarts ? 'measured' : launchesShareTime ? 'share' : 'duration';
  const periods: TimedPeriod[] = [];
  let clock = batch.started + prepareMs;
  let launches = 0;
  for (const isLaunch of areLaunches) {
    const ms = isLaunch ? launchMs[launches] : spareMs / transfers;
    if (ms === undefined) break;
    const start = launchStarts?.[launches] ?? -Infinity;
    if (isLaunch) launches++;
    // The clocks of two threads drift apart, so a start is kept within its batch.
    const started = Math.max(clock, Math.min(start - TIME_ORIGIN, batch.ended - ms));
    periods.push({ started, ended: (clock = started + ms), timing: isLaunch ? launchTiming : transferTiming });
  }
  return periods;
}
