/**
 * A trace on its way from the program's thread. What comes with every command is a tuple, and refers to locations and
 * launches by their position among the records of that kind, from 1, with 0 for none. Times are milliseconds from the
 * start of the program.
 */
import type { SourceLocation } from '../diagnostic.ts';
import type { DeviceDescription } from '../runtime/device.ts';
import type { Allocation, Elements } from '../runtime/memory/allocations.ts';
import type { Transfer } from '../runtime/observers.ts';
import type { Hazard } from '../runtime/schedule/buffer-users.ts';
import type { Timing } from '../runtime/schedule/timing.ts';

/** A trace ends where it has this many commands, or this many edges, transfers, waits and allocations together. */
export const TRACE_LIMITS = { commands: 50_000, details: 500_000 } as const;

export type CommandKind =
  | 'kernel'
  | 'copy'
  | 'fill'
  | 'barrier'
  | 'empty'
  | 'host-task'
  | 'update-host'
  | 'host-accessor'
  | 'write-back'
  | 'initial-contents';

export interface TracedDevice extends Pick<DeviceDescription, 'backend' | 'name' | 'simulated'> {
  /** Among the visible devices. */
  readonly index: number;
}

export interface TracedQueue {
  readonly id: number;
  readonly device: number;
  readonly inOrder: boolean;
}

/** Sizes in SYCL's order of dimensions. */
export interface IndexSpace {
  readonly global: readonly number[];
  readonly local?: readonly number[];
}

/** The program's own kernel in a command. The kernels that fold a reduction's partial results are left out. */
export interface TracedLaunch {
  readonly name: string;
  readonly location?: SourceLocation;
  readonly subGroupSize: number;
  /** As it ran. */
  readonly space: IndexSpace;
  /** As the program states it, for a hierarchical kernel or a reduction over a range. */
  readonly stated?: IndexSpace;
  /** It follows pointers that it loads, so it may touch more than its command's uses. */
  readonly reachesAllUsm: boolean;
}

export interface AllocationRecord extends Pick<Allocation, 'id' | 'size' | 'location'> {
  readonly kind: Exclude<Allocation['kind'], 'internal'>;
  readonly elements: Elements;
}

export type EdgeRecord =
  | readonly [from: number, reason: 'event' | 'in-order' | 'barrier']
  | readonly [from: number, reason: Hazard, allocation: number];

export type CommandRecord = readonly [
  'command',
  id: number,
  kind: CommandKind,
  queue: number,
  location: number,
  submitted: number,
  launch: number,
  /** Of a copy or a fill. */
  bytes: number,
  /** The ids of allocations, negated where it may write. */
  uses: readonly number[],
  edges: readonly EdgeRecord[],
];

export type TraceRecord =
  | CommandRecord
  | readonly ['location', SourceLocation]
  | readonly ['launch', TracedLaunch]
  | readonly ['device', TracedDevice]
  | readonly ['queue', TracedQueue]
  | readonly ['allocated', AllocationRecord]
  | readonly ['freed', allocation: number]
  | readonly ['ended', command: number, started: number, ended: number, timing: Timing | 'failed']
  | readonly ['transfer', Transfer]
  | readonly ['batch', device: number, started: number, ended: number, prepareMs: number]
  | readonly ['wait', goal: 'queue' | 'command', id: number, location: number, started: number, ended: number]
  | readonly ['cut'];
