import type { Diagnostic } from '../diagnostic.ts';

/** How far a checked run has got. */
export interface CheckProgress {
  /** The launches that have been checked to their end, and the work-items of those and of the one under way. */
  readonly launches: number;
  readonly workItems: number;
  /** How much of the launch under way is done, from 0 to 1. */
  readonly fraction?: number;
  /** The findings so far. When the run ends they come as diagnostics, and this is empty. */
  readonly findings: readonly Diagnostic[];
}
