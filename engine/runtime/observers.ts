/** How the trace and the checker follow a run. */
import type { SourceLocation } from '../diagnostic.ts';
import type { DeviceDescription } from './device.ts';
import type { Allocation } from './memory/allocations.ts';
import type { Command, Queue, TransferStep } from './schedule/command.ts';
import type { Edge } from './schedule/ordering.ts';
import type { Period, TimedPeriod } from './schedule/timing.ts';

/** Contents that the runtime moved, unasked, because a command needed them or had changed them. */
export interface Transfer extends TimedPeriod {
  /** Ids. */
  readonly command: number;
  readonly allocation: number;
  readonly bytes: number;
  readonly direction: 'to-device' | 'to-host';
  /** Absent for a copy within the host: between a buffer's own memory, which host devices use, and the program's. */
  readonly device?: number;
}

/** A call of `wait` on a queue or on a command's event. */
export interface HostWait extends Period {
  readonly goal: 'queue' | 'command';
  readonly id: number;
  readonly location: SourceLocation;
}

export interface RunObserver {
  queueCreated?(queue: Queue, device: DeviceDescription): void;
  /** Internal allocations too. */
  allocated?(allocation: Allocation): void;
  freed?(allocation: Allocation): void;
  /** True keeps a freed allocation's addresses from being used again, until `release` is called. */
  holdsBack?(allocation: Allocation, release: () => void): boolean;
  /** Before it can start. `edges` are those that SYCL defines, so they include commands that have completed. */
  submitted?(command: Command, edges: readonly Edge[]): void;
  /** Just before the host does a command's copy or fill itself. */
  transferring?(command: number, step: TransferStep): void;
  completed?(command: Command): void;
  transferred?(transfer: Transfer): void;
  /** For a device with memory of its own. */
  batchEnded?(device: number, period: Period, prepareMs: number): void;
  hostWaited?(wait: HostWait): void;
  /** The program is about to go on, or to crash. */
  importEnding?(): void;
}

/** A run that nobody observes pays neither for source locations nor for remembering completed commands. */
export class Observers {
  /** Add to it before the program starts. */
  readonly all = new Set<RunObserver>();
  private readonly sites = new Map<number, SourceLocation | undefined>();

  constructor(private readonly findCaller?: () => SourceLocation | undefined) {}

  get isAnyone(): boolean {
    return this.all.size > 0;
  }

  /** Internal allocations are nobody's concern. */
  noteTransfer(transfer: Transfer): void {
    if (transfer.allocation > 0) for (const observer of this.all) observer.transferred?.(transfer);
  }

  /** The user's line that led to the import that is running. A `site` other than 0 always stands for the same line. */
  here(site = 0): SourceLocation | undefined {
    if (!this.isAnyone) return undefined;
    if (site === 0) return this.hereAlways();
    if (!this.sites.has(site)) this.sites.set(site, this.hereAlways());
    return this.sites.get(site);
  }

  /** The same in any run, for what a deadlock's message needs. */
  hereAlways(): SourceLocation | undefined {
    return this.findCaller?.();
  }
}
