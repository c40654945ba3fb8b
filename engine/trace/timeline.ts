/** A trace as tracks of bars that do not overlap: one group of tracks for the host, and one for each device. */
import { getOrAdd } from '../get-or-add.ts';
import type { Transfer } from '../runtime/observers.ts';
import type { Period, Timing } from '../runtime/schedule/timing.ts';
import { deviceName, numberedTitle, queueName, transferName } from './names.ts';
import type { Entry, Trace } from './trace.ts';

export interface Bar extends Period {
  readonly kind: Entry['kind'] | 'transfer' | 'batch' | 'prepare';
  readonly title: string;
  /** `unfinished`: the first command of its queue that was not seen to end, from its submission on. */
  readonly timing: Timing | 'failed' | 'unfinished';
  /** What it shows, or what a transfer or a wait was for. */
  readonly entry?: Entry;
  readonly transfer?: Transfer;
}

export interface Track {
  readonly name: string;
  /** In order of time. */
  readonly bars: readonly Bar[];
}

export interface TrackGroup {
  readonly name: string;
  readonly tracks: readonly Track[];
}

export interface Timeline extends Period {
  readonly groups: readonly TrackGroup[];
}

const HOST = -1;
const Name = { program: 'waits and accessors', transfers: 'implicit transfers', batches: 'batches' } as const;

export function timelineOf(trace: Trace): Timeline {
  const groups = new Map<number, Map<string, Bar[]>>([[HOST, new Map([[Name.program, []]])]]);
  const barsOf = (group: number, track: string): Bar[] => {
    const tracks = getOrAdd(groups, group, () => new Map<string, Bar[]>());
    return getOrAdd(tracks, track, () => []);
  };
  // So that a device's queues come first, in order.
  for (const queue of trace.queues.values()) barsOf(queue.device, queueName(queue));

  const span = spanOf(trace);
  const stalled = new Set<Bar[]>();
  for (const entry of trace.entries) {
    const { kind, period } = entry;
    const queue = kind === 'wait' ? undefined : entry.queue;
    const bars = queue ? barsOf(queue.device, queueName(queue)) : barsOf(HOST, Name.program);
    const title = numberedTitle(trace, entry);
    if (period) bars.push({ kind, title, entry, started: period.started, ended: period.ended, timing: period.timing });
    if (entry.kind === 'wait') continue;
    if (period && !queue) {
      const { submitted: started } = entry;
      bars.push({
        kind: 'wait',
        title: `wait for ${title}`,
        entry,
        started,
        ended: period.started,
        timing: 'measured',
      });
    }
    if (!period && !stalled.has(bars)) {
      stalled.add(bars);
      bars.push({ kind, title, entry, started: entry.submitted, ended: span.ended, timing: 'unfinished' });
    }
    for (const transfer of entry.transfers) {
      const { device = HOST, started, ended, timing } = transfer;
      const name = transferName(trace, transfer);
      barsOf(device, Name.transfers).push({ kind: 'transfer', title: name, entry, transfer, started, ended, timing });
    }
  }
  for (const { device, started, ended, prepareMs } of trace.batches) {
    const bars = barsOf(device, Name.batches);
    const ready = Math.min(started + prepareMs, ended);
    if (prepareMs > 0)
      bars.push({ kind: 'prepare', title: 'preparing kernels', started, ended: ready, timing: 'duration' });
    bars.push({ kind: 'batch', title: 'batch', started: ready, ended, timing: 'measured' });
  }

  const named = [...groups].map(([device, tracks]) => ({
    name: device === HOST ? 'Host' : deviceName(trace, device),
    tracks: [...tracks].flatMap(([name, bars]) => unstack(bars).map((row) => ({ name, bars: row }))),
  }));
  return { ...span, groups: named.filter(({ tracks }) => tracks.length > 0) };
}

/** Whether it shows its entry itself, and not a transfer or a wait that was for the entry. */
export function isOwnBar({ kind, entry }: Bar): boolean {
  return kind === entry?.kind;
}

function spanOf({ entries, batches }: Trace): Period {
  let [started, ended] = [Infinity, 0];
  const include = (from: number, to: number): void => {
    [started, ended] = [Math.min(started, from), Math.max(ended, to)];
  };
  for (const entry of entries) {
    if (entry.kind !== 'wait') include(entry.submitted, entry.submitted);
    if (entry.period) include(entry.period.started, entry.period.ended);
  }
  for (const batch of batches) include(batch.started, batch.ended);
  started = Math.min(started, ended);
  // Room to show what was still going at the end.
  const tail = entries.some(({ period }) => !period) ? Math.max((ended - started) / 8, 0.1) : 0;
  return { started, ended: ended + tail };
}

/** Bars that overlap, such as two live host accessors, go to further rows. */
function unstack(bars: readonly Bar[]): Bar[][] {
  const rows: Bar[][] = [];
  for (const bar of bars.toSorted((a, b) => a.started - b.started || a.ended - b.ended)) {
    const row = rows.find((candidate) => (candidate.at(-1)?.ended ?? 0) <= bar.started);
    if (row) row.push(bar);
    else rows.push([bar]);
  }
  return rows;
}

/** The index of the first bar that ends at this time or later. */
export function firstBarFrom({ bars }: Track, time: number): number {
  let [low, high] = [0, bars.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((bars[middle]?.ended ?? Infinity) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
