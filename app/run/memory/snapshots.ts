/** Takes snapshots of the latest run, by running its executable again. */
import { create } from 'zustand';
import { messageOf } from '../../../engine/expect.ts';
import type { RunEvent } from '../../../engine/runtime/events.ts';
import type { SnapshotRequest } from '../../../engine/runtime/schedule/snapshot.ts';
import { snapshotFault } from '../../../engine/trace/snapshot-fault.ts';
import type { Trace } from '../../../engine/trace/trace.ts';
import type { RunRequest } from '../../../workers/runner.ts';
import { withRunner } from '../../pairing/consent.ts';
import { runInTurn } from '../../state/runner-turns.ts';
import { useRun } from '../../state/run.ts';

export type Snapshot =
  | { readonly state: 'taking' }
  | { readonly state: 'failed'; readonly reason: string }
  | { readonly state: 'taken'; readonly bytes: Uint8Array; readonly isUnwritten: boolean };

/** With the size of a snapshot, this bounds their memory. */
const KEPT = 12;

const useSnapshots = create<{ readonly kept: readonly (readonly [key: string, Snapshot])[] }>(() => ({ kept: [] }));
let stopper: AbortController | undefined;

useRun.subscribe(({ trace }, before) => {
  if (trace || !before.trace) return;
  cancelSnapshot();
  useSnapshots.setState({ kept: [] });
});

export function useSnapshot(wanted: SnapshotRequest): Snapshot | undefined {
  return useSnapshots(({ kept }) => kept.find(([key]) => key === keyOf(wanted))?.[1]);
}

export function cancelSnapshot(): void {
  stopper?.abort();
  useSnapshots.setState(({ kept }) => ({ kept: kept.filter(([, { state }]) => state !== 'taking') }));
}

export async function takeSnapshot(request: RunRequest, trace: Trace, wanted: SnapshotRequest): Promise<void> {
  cancelSnapshot();
  const own = (stopper = new AbortController());
  const settle = (snapshot: Snapshot): void => {
    if (own.signal.aborted) return;
    // This also ends the program: what it would go on to do is of no use.
    own.abort();
    keep(wanted, snapshot);
  };
  const onEvent = (event: RunEvent): void => {
    if (event.kind !== 'snapshot') return;
    const reason = snapshotFault(trace, wanted, event.facts);
    settle(
      reason
        ? { state: 'failed', reason }
        : { state: 'taken', bytes: event.bytes, isUnwritten: event.facts.isUnwritten },
    );
  };
  keep(wanted, { state: 'taking' });
  try {
    const again = { ...request, snapshot: wanted };
    await withRunner(own.signal, (runner) => runInTurn(own.signal, () => runner.run(again, onEvent)));
    settle({ state: 'failed', reason: 'This time the program ended before that command did.' });
  } catch (error) {
    settle({ state: 'failed', reason: `The program did not run again: ${messageOf(error)}` });
  }
}

function keyOf({ command, allocation, offset }: SnapshotRequest): string {
  return `${command} ${allocation} ${offset}`;
}

function keep(wanted: SnapshotRequest, snapshot: Snapshot): void {
  const key = keyOf(wanted);
  useSnapshots.setState(({ kept }) => ({
    kept: [[key, snapshot] as const, ...kept.filter(([other]) => other !== key)].slice(0, KEPT),
  }));
}
