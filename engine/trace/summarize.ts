/** What a trace keeps of one of the runtime's commands. */
import type { LaunchShape } from '../runtime/launch-checks.ts';
import type { Command, LaunchStep, MemoryAccess, Step } from '../runtime/schedule/command.ts';
import type { Edge } from '../runtime/schedule/ordering.ts';
import type { CommandKind, EdgeRecord, IndexSpace, TracedLaunch } from './records.ts';

export function stepsOf({ work }: Command): readonly Step[] {
  return work.kind === 'device' ? work.steps : [];
}

/** Undefined for the end of a buffer, which does nothing and which nothing follows. */
export function kindOf({ work, barrier }: Command): CommandKind | undefined {
  if (work.kind === 'release') return undefined;
  if (work.kind === 'host-accessor') return work.use === 'accessor' ? 'host-accessor' : work.use;
  if (work.kind !== 'device') return work.kind;
  const kind = work.steps[0]?.kind ?? (barrier ? 'barrier' : 'empty');
  return kind === 'launch' ? 'kernel' : kind;
}

export function bytesOf(command: Command): number {
  return stepsOf(command).reduce((sum, step) => sum + (step.kind === 'launch' ? 0 : step.to.size), 0);
}

/** A copy has its source and its destination, even if they are the same. Buffers count as their accessors declare. */
export function usesOf(command: Command): number[] {
  const steps = stepsOf(command);
  const first = steps[0];
  if (first && first.kind !== 'launch') {
    const source = first.kind === 'copy' ? first.from.region?.allocation.id : undefined;
    return [source ?? 0, -(first.to.region?.allocation.id ?? 0)].filter((use) => use !== 0);
  }
  const uses: number[] = [];
  const note = ({ region: { allocation }, writes }: MemoryAccess): void => {
    const { id } = allocation;
    if (uses.includes(-id)) return;
    const read = uses.indexOf(id);
    uses[read < 0 ? uses.length : read] = writes ? -id : id;
  };
  command.accesses.forEach(note);
  for (const step of steps) {
    if (step.kind === 'launch') for (const access of step.reach) if (access.region.allocation.owner) note(access);
  }
  return uses;
}

export function edgeRecord({ from, reason }: Edge): EdgeRecord {
  return reason.kind === 'accessor' ? [from, reason.hazard, reason.allocation] : [from, reason.kind];
}

export function launchOf({ launch, reachesAllUsm }: LaunchStep, statedShape: LaunchShape | undefined): TracedLaunch {
  const { name, location, subGroupSize, dimensions } = launch.kernel;
  const space = spaceOf({ dimensions, globalSize: launch.globalSize, localSize: launch.localSize });
  return { name, location, subGroupSize, space, stated: statedShape && spaceOf(statedShape), reachesAllUsm };
}

function spaceOf({ dimensions, globalSize, localSize }: LaunchShape): IndexSpace {
  return { global: globalSize.slice(0, dimensions).reverse(), local: localSize?.slice(0, dimensions).reverse() };
}
