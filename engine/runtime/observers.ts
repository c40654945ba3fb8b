/** How the trace and the checker follow a run. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Allocation } from './memory/allocations.ts';
import type { Command } from './schedule/command.ts';
import type { Edge } from './schedule/ordering.ts';

export interface RunObserver {
  /** Internal allocations too. */
  allocated?(allocation: Allocation): void;
  freed?(allocation: Allocation): void;
  /** Before it can start. `edges` are those that SYCL defines, so they include commands that have completed. */
  submitted?(command: Command, edges: readonly Edge[]): void;
  completed?(command: Command): void;
}

/** A run that nobody observes pays neither for source locations nor for remembering completed commands. */
export class Observers {
  /** Add to it before the program starts. */
  readonly all = new Set<RunObserver>();

  constructor(private readonly findCaller?: () => SourceLocation | undefined) {}

  /** The user's line that led to the import that is running. */
  here(): SourceLocation | undefined {
    return this.all.size > 0 ? this.findCaller?.() : undefined;
  }
}
