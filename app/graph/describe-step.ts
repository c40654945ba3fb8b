import type { Step } from '../../engine/driver/graph/fold.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { countOf, formatDuration } from '../ui/format.ts';
import type { GraphLayout } from './layout.ts';

export const STATUSES: Record<ActionReport['status'], { readonly name: string; readonly meaning: string }> = {
  ran: { name: 'ran', meaning: 'It ran in this build.' },
  cached: { name: 'cached', meaning: 'An earlier build had its result.' },
  shared: { name: 'shared', meaning: 'Another step did its work.' },
  modelled: { name: 'modelled', meaning: 'Only a native toolchain can do it.' },
  failed: { name: 'failed', meaning: 'The build ended here.' },
  listed: { name: '', meaning: 'The graph was printed, and nothing ran.' },
  'not-run': { name: 'not reached', meaning: 'The build has not come this far.' },
};

const LANE_COLOURS = 5;

/** The action that speaks for a step: among folded libraries, the one that failed. */
export function representativeOf({ actions }: Step): ActionReport {
  return actions.find(({ status }) => status === 'failed') ?? actions[0];
}

/** A lane's name without the parts of its triple that say nothing. */
export function shortLane(lane: string): string {
  return lane.replace(/-[^:]*/, '');
}

export function titleOf({ actions }: Step): string {
  const [{ id, kind, isDeviceLibrary }] = actions;
  return isDeviceLibrary ? 'device libraries' : `${id}: ${kind}`;
}

/** What goes in or comes out. */
export function subjectOf({ actions }: Step): string {
  const [{ file, outputType, isDeviceLibrary, bindings }] = actions;
  if (bindings.length === 1 && !isDeviceLibrary) return bindings.map(shortLane).join();
  return isDeviceLibrary ? countOf(actions.filter((action) => action.file).length, 'file') : (file ?? outputType);
}

export function outcomeOf(step: Step): string {
  const { status, ms } = representativeOf(step);
  return status === 'ran' && ms >= 0.05 ? `ran, ${formatDuration(ms)}` : STATUSES[status].name;
}

/** Targets take their colours in the order of their appearance. */
export function laneClass({ lanes }: GraphLayout, lane: string): string {
  const targets = lanes.map(({ name }) => name).filter((name) => name !== 'host');
  return lane === 'host' ? 'lane-host' : `lane-${targets.indexOf(lane) % LANE_COLOURS}`;
}
