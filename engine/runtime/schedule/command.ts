/** The nodes of the dependency graph. */
import { now } from '../../clock.ts';
import type { SourceLocation } from '../../diagnostic.ts';
import type { KernelLaunch, Span } from '../device.ts';
import type { KernelCode } from '../kernel-catalog.ts';
import type { LaunchShape } from '../launch-checks.ts';
import type { Region } from '../memory/allocations.ts';
import type { Places } from '../memory/copies.ts';
import type { Timing } from './timing.ts';

export interface Queue {
  readonly id: number;
  /** An index among the visible devices. */
  readonly device: number;
  readonly inOrder: boolean;
  readonly profiling: boolean;
  /** How many of its commands have not completed. */
  pending: number;
}

export interface MemoryAccess {
  readonly region: Region;
  readonly writes: boolean;
}

/** One side of a copy or fill. Without a region it is plain host memory. */
export interface Endpoint extends Span {
  readonly region?: Region;
}

export interface LaunchStep {
  readonly kind: 'launch';
  readonly code: KernelCode;
  /** Its message buffer comes later, with its batch. */
  readonly launch: KernelLaunch;
  /** What it can touch through its arguments, and its constant data. */
  readonly reach: readonly MemoryAccess[];
  /** It may also touch any USM that its device can use. */
  readonly reachesAllUsm: boolean;
  /** The capacity of its message buffer; 0 if it needs none. */
  readonly messageBytes: number;
}

export type TransferStep =
  | { readonly kind: 'copy'; readonly from: Endpoint; readonly to: Endpoint }
  | { readonly kind: 'fill'; readonly to: Endpoint; readonly pattern: Uint8Array };

export type Step = LaunchStep | TransferStep;

/** In the order of `host_use` in wasm/libsycl/imports.hpp. A buffer makes the last two accesses by itself. */
export const HOST_USES = ['accessor', 'write-back', 'initial-contents'] as const;

/** Work on the program's thread, which starts once the data that it uses has arrived. */
export type HostWork =
  | { readonly kind: 'host-task' }
  /** It runs for as long as the host accessor lives. */
  | { readonly kind: 'host-accessor'; readonly place: Places; readonly use: (typeof HOST_USES)[number] }
  | { readonly kind: 'update-host'; readonly region: Region }
  /** It moves no data, and only marks the end of a buffer's use. */
  | { readonly kind: 'release' };

export type Work = HostWork | { readonly kind: 'device'; readonly device: number; readonly steps: readonly Step[] };

/** In milliseconds, by `performance.now()`. */
export interface CommandTimes {
  readonly submitted: number;
  started?: number;
  ended?: number;
  /** Absent when the runtime measured them itself. */
  timing?: Timing | 'failed';
}

export interface CommandSpec {
  /** From 1, as command groups are begun. Host accessors and the ends of buffers take ids too. */
  readonly id: number;
  /** Where it was submitted, in a run that is observed. A host accessor has one in every run. */
  readonly location?: SourceLocation;
  /** For a hierarchical kernel, or a reduction over a range: its index space as the program states it. */
  readonly statedShape?: LaunchShape;
  /** The ids of the commands that it depends on explicitly. */
  readonly after?: readonly number[];
  /** A barrier holds back the rest of its queue. It waits for `after`, or for all that its `queue` has had too. */
  readonly barrier?: 'events' | 'queue';
  readonly work: Work;
  readonly queue?: Queue;
  /** Its accessors. */
  readonly accesses: readonly MemoryAccess[];
  readonly onComplete?: () => void;
}

export interface Command extends CommandSpec {
  /** `ready`: nothing in the graph holds it back. */
  state: 'blocked' | 'ready' | 'running' | 'complete';
  blockers: number;
  dependents: Command[];
  readonly times: CommandTimes;
}

export function newCommand(spec: CommandSpec): Command {
  // Named fields: a spread here costs more than all the rest of a submission.
  return {
    id: spec.id,
    location: spec.location,
    statedShape: spec.statedShape,
    after: spec.after,
    barrier: spec.barrier,
    work: spec.work,
    queue: spec.queue,
    accesses: spec.accesses,
    onComplete: spec.onComplete,
    state: 'blocked',
    blockers: 0,
    dependents: [],
    times: { submitted: now(), started: undefined, ended: undefined, timing: undefined },
  };
}
