import type { SnapshotFacts, SnapshotRequest } from '../runtime/schedule/snapshot.ts';
import type { Trace } from './trace.ts';

/** Why a snapshot from another run of the same program cannot stand for the run of this trace, if it cannot. */
export function snapshotFault(trace: Trace, wanted: SnapshotRequest, facts: SnapshotFacts): string | undefined {
  const [first, again] = [trace.commands.get(wanted.command)?.location, facts.commandLocation];
  const differs = 'This time the program did something else';
  if (first?.file !== again?.file || first?.line !== again?.line) {
    return `${differs}: its command #${wanted.command} came from another line.`;
  }
  if (facts.allocationSize === undefined) return 'The allocation was no longer live when that command ended.';
  if (facts.allocationSize !== trace.allocations.get(wanted.allocation)?.size) {
    return `${differs}: the allocation had another size.`;
  }
  return undefined;
}
