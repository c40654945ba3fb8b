/** Which graph the pane shows, and the `-ccc-print-phases` log that the user has pasted. */
import { create } from 'zustand';
import type { PhasesLog } from '../../engine/driver/graph/read-phases.ts';
import { useBuild } from '../state/build.ts';

interface GraphChoice {
  readonly log?: PhasesLog;
  /** The key of the graph that the user chose. Without one, the build's last graph is shown. */
  readonly chosen?: string;
}

export const useGraphChoice = create<GraphChoice>(() => ({}));

export function pastedKey(index: number): string {
  return `pasted ${index}`;
}

export function showLog(log: PhasesLog): void {
  useGraphChoice.setState({ log, chosen: pastedKey(0) });
}

export function chooseGraph(chosen: string | undefined): void {
  useGraphChoice.setState({ chosen });
}

// Whoever builds wants to see that build.
useBuild.subscribe(({ graph }, before) => {
  if (graph !== before.graph) chooseGraph(undefined);
});
