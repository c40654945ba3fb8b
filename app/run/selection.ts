/** What the views of the Run pane share. It lasts as long as its run. */
import { create } from 'zustand';
import type { Finding } from '../../engine/diagnostic.ts';
import type { Entry } from '../../engine/trace/trace.ts';
import { useRun } from '../state/run.ts';

export type RunViewId = 'graph' | 'timeline' | 'memory' | 'space';

interface Selection {
  readonly view: RunViewId;
  /** Of an entry of the trace. Until the user chooses one, the first kernel stands in. */
  readonly position?: number;
  /** An id. Until the user chooses one, what the selected command writes stands in. */
  readonly allocation?: number;
  /** The one that the user opened last. */
  readonly finding?: Finding;
}

export const useSelection = create<Selection>(() => ({ view: 'graph' }));

useRun.subscribe(({ trace }, before) => {
  if (!trace && before.trace) useSelection.setState(({ view }) => ({ view }), true);
});

export function showView(view: RunViewId): void {
  useSelection.setState({ view });
}

export function selectEntry(entry: Pick<Entry, 'position'> | undefined): void {
  if (entry) useSelection.setState({ position: entry.position });
}

export function showAllocation(allocation: number): void {
  useSelection.setState({ view: 'memory', allocation });
}
