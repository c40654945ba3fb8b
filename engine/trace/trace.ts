/** What a program did, as the views and the exports read it. Times are milliseconds from the start of the program. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Transfer } from '../runtime/observers.ts';
import type { EdgeReason } from '../runtime/schedule/ordering.ts';
import type { Period, Timing } from '../runtime/schedule/timing.ts';
import type { AllocationRecord, CommandKind, TracedDevice, TracedLaunch, TracedQueue } from './records.ts';

export interface Trace {
  /** In the order of the program, which every edge follows. */
  readonly entries: readonly Entry[];
  /** By id, like the next two. */
  readonly commands: ReadonlyMap<number, TracedCommand>;
  readonly allocations: ReadonlyMap<number, TracedAllocation>;
  readonly queues: ReadonlyMap<number, TracedQueue>;
  readonly devices: ReadonlyMap<number, TracedDevice>;
  /** Of devices with memory of their own. */
  readonly batches: readonly TracedBatch[];
  /** The run went on past `TRACE_LIMITS`. */
  readonly isCut: boolean;
}

export type Entry = TracedCommand | TracedWait;

interface EntryBase {
  /** In `Trace.entries`. */
  readonly position: number;
  readonly location?: SourceLocation;
  readonly edges: readonly TracedEdge[];
  /** Absent for a command that was not seen to end. */
  period?: Period & { readonly timing: Timing | 'failed' };
}

export interface TracedCommand extends EntryBase {
  readonly kind: CommandKind;
  readonly id: number;
  readonly queue?: TracedQueue;
  readonly submitted: number;
  readonly launch?: TracedLaunch;
  /** Of a copy or a fill. */
  readonly bytes: number;
  readonly uses: readonly { readonly allocation: number; readonly writes: boolean }[];
  /** Those that the runtime made for it unasked. */
  readonly transfers: Transfer[];
}

/** A call of `wait` on a queue or an event. */
export interface TracedWait extends EntryBase {
  readonly kind: 'wait';
  /** Absent for an event. */
  readonly queue?: TracedQueue;
}

export interface TracedEdge {
  /** The position of the earlier entry. */
  readonly from: number;
  /** `awaited` leads into a wait. `host-order`: the host came to this entry only after it had waited for the other. */
  readonly reason: EdgeReason | { readonly kind: 'awaited' | 'host-order' };
}

export interface TracedAllocation extends AllocationRecord {
  /** The variable that it was given to, where its line shows that. */
  readonly variable?: string;
  /** It was live for the entries from this position, and before `end`. */
  readonly start: number;
  end?: number;
}

export interface TracedBatch extends Period {
  readonly device: number;
  /** The first part of it, which went on loading and compiling kernels. */
  readonly prepareMs: number;
}

/** The command at a position, or else the nearest in that direction. */
export function commandFrom({ entries }: Trace, position: number, step: 1 | -1): TracedCommand | undefined {
  let entry = entries[position];
  while (entry?.kind === 'wait') entry = entries[entry.position + step];
  return entry;
}

export function isLiveAt({ start, end = Infinity }: TracedAllocation, { position }: Entry): boolean {
  return start <= position && position < end;
}
