import { type Diagnostic, diagnosticsOf, formatDiagnostic } from '../engine/diagnostic.ts';
import type { BuildResult } from '../engine/driver/result.ts';
import { printableJson, printableLines } from '../engine/printable.ts';
import type { LaunchReport } from '../engine/runtime/events.ts';
import type { TraceBuilder } from '../engine/trace/trace-builder.ts';
import { writeOutput } from './disk.ts';
import { EXIT } from './status.ts';

/** About 50 MB of JSON. */
export const MOST_REPORTED_LAUNCHES = 200_000;

/** Tells the user what happens, on standard error, and keeps it for `--report`. */
export class Report {
  file: string | undefined;
  /** There when `--trace` asks for one. */
  trace: TraceBuilder | undefined;
  hasSimulatedLaunch = false;
  readonly timings = { buildMs: 0, runMs: 0 };
  private readonly launches: LaunchReport[] = [];
  private launchCount = 0;
  private readonly diagnostics: Diagnostic[] = [];

  say(...diagnostics: readonly Diagnostic[]): void {
    process.stderr.write(printableLines(diagnostics.map(formatDiagnostic).join('')));
    this.diagnostics.push(...diagnostics);
  }

  note(kind: string, message: string): void {
    this.say({ severity: 'note', kind, message, locations: [] });
  }

  addLaunch(launch: LaunchReport): void {
    this.hasSimulatedLaunch ||= launch.simulated;
    if (this.file !== undefined && ++this.launchCount <= MOST_REPORTED_LAUNCHES) this.launches.push(launch);
  }

  addBuild({ log, diagnostics, ms }: BuildResult): void {
    process.stderr.write(printableLines(log));
    this.diagnostics.push(...diagnostics);
    this.timings.buildMs = Math.round(ms);
  }

  /** Writes the file, if one was asked for, and gives the final exit status. */
  finish(exitCode: number): number {
    if (this.file === undefined) return exitCode;
    const { diagnostics, launches, launchCount, timings } = this;
    if (launchCount > launches.length)
      this.note('limit', `the report lists the first ${launches.length} of ${launchCount} launches`);
    try {
      writeOutput(this.file, `${printableJson({ version: 1, exitCode, diagnostics, launches, timings })}\n`);
      return exitCode;
    } catch (error) {
      this.say(...diagnosticsOf(error));
      return exitCode || EXIT.failure;
    }
  }
}
