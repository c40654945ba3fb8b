/** The Trace Event Format, which Perfetto and chrome://tracing open. */
import { present } from '../expect.ts';
import { numberedTitle, placeName, reasonInFull, TIMING_NOTES } from './names.ts';
import { isOwnBar, timelineOf, type Bar } from './timeline.ts';
import type { Trace } from './trace.ts';

interface Spot {
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
}

/** The host and each device are processes, tracks are threads, and dependencies are flows. */
export function chromeTrace(trace: Trace): string {
  const events: object[] = [];
  const spots = new Map<number, Spot>();
  let tid = 0;
  timelineOf(trace).groups.forEach((group, index) => {
    const pid = index + 1;
    events.push({ ph: 'M', name: 'process_name', pid, args: { name: group.name } });
    for (const track of group.tracks) {
      events.push({ ph: 'M', name: 'thread_name', pid, tid: ++tid, args: { name: track.name } });
      for (const bar of track.bars) {
        const spot = { pid, tid, ts: microseconds(bar.started) };
        const dur = microseconds(bar.ended - bar.started);
        events.push({ ph: 'X', name: bar.title, cat: bar.kind, ...spot, dur, args: argumentsOf(trace, bar) });
        if (bar.entry && isOwnBar(bar)) spots.set(bar.entry.position, spot);
      }
    }
  });

  let id = 0;
  for (const { position, edges } of trace.entries) {
    for (const { from, reason } of edges) {
      const [start, end] = [spots.get(from), spots.get(position)];
      // A viewer drops a flow that runs backwards, as one into a wait that began first would.
      if (!start || !end || start.ts > end.ts || reason.kind === 'host-order') continue;
      const flow = { name: reasonInFull(trace, reason), cat: 'dependency', id: ++id };
      events.push({ ph: 's', ...flow, ...start }, { ph: 'f', bp: 'e', ...flow, ...end });
    }
  }
  const about = JSON.stringify({ producer: 'syclpad', version: 1, complete: !trace.isCut });
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  return `{"displayTimeUnit":"ms","otherData":${about},"traceEvents":[\n${lines}\n]}\n`;
}

function microseconds(ms: number): number {
  return Math.round(ms * 1e4) / 10;
}

function argumentsOf(trace: Trace, { entry, transfer, timing }: Bar): object {
  const time = TIMING_NOTES[timing];
  if (!entry) return { time };
  if (transfer) return { time, bytes: transfer.bytes, for: numberedTitle(trace, entry) };
  const source = entry.location && placeName(entry.location);
  const after = entry.edges.map(
    ({ from, reason }) => `${numberedTitle(trace, present(trace.entries[from]))} (${reasonInFull(trace, reason)})`,
  );
  if (entry.kind === 'wait') return { time, source, after };
  const { launch, bytes } = entry;
  return { time, source, after, kernel: launch?.name, ...(launch?.stated ?? launch?.space), bytes: bytes || undefined };
}
