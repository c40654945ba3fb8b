import type { CheckProgress } from '../engine/check/progress.ts';
import { describeCoverage, describeProgress, describeVerdict } from '../engine/check/summary.ts';
import type { Diagnostic } from '../engine/diagnostic.ts';
import type { RunEvent } from '../engine/runtime/events.ts';
import type { RunResult } from '../workers/runner.ts';
import { EXIT } from './status.ts';

/** Whole lines, and few: they share the terminal with the program's output. */
const PROGRESS_MS = 3000;

/** What a checked run says besides its findings. None of it goes into the JSON report. */
export class CheckReport {
  private progress?: CheckProgress;
  private readonly findings: Diagnostic[] = [];
  private lastShown = performance.now();

  get isChecked(): boolean {
    return this.progress !== undefined;
  }

  observe(event: RunEvent): void {
    if (event.kind === 'diagnostic' && event.diagnostic.finding) this.findings.push(event.diagnostic);
    if (event.kind !== 'check') return;
    this.progress = event.progress;
    if (performance.now() - this.lastShown < PROGRESS_MS) return;
    this.lastShown = performance.now();
    process.stderr.write(`syclpad: checking: ${describeProgress(event.progress)}\n`);
  }

  /** An error fails a program that would otherwise succeed. */
  conclude(result: RunResult): RunResult {
    if (!this.progress) return result;
    const verdict = describeVerdict(this.findings, result.ending === 'exited');
    process.stderr.write(`syclpad: the checker ${verdict} (${describeCoverage(this.progress)})\n`);
    const hasError = this.findings.some(({ severity }) => severity === 'error');
    return hasError && result.exitCode === 0 ? { ...result, exitCode: EXIT.failure } : result;
  }
}
