import { chromeTrace } from '../engine/trace/chrome-trace.ts';
import type { TraceBuilder } from '../engine/trace/trace-builder.ts';
import { writeOutput } from './disk.ts';
import type { Report } from './report.ts';

/** For `--trace`. A program that crashed or was stopped has a trace too, as far as it got. */
export function writeTrace(file: string, builder: TraceBuilder, report: Report): void {
  const trace = builder.build();
  writeOutput(file, chromeTrace(trace));
  if (trace.isCut) report.note('trace', `the trace is full, and has only the first ${trace.commands.size} commands`);
}
