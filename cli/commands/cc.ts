import { diskFiles, writeOutput } from '../disk.ts';
import { createDriver } from '../installation.ts';
import { readFlags } from '../options.ts';
import type { Report } from '../report.ts';
import { EXIT, failureStatus } from '../status.ts';

export async function cc(args: readonly string[], report: Report): Promise<number> {
  const { flags, toolchain, check } = readFlags(args, report);
  const built = await createDriver().build(flags, diskFiles(), { toolchain, check });
  report.addBuild(built);
  for (const [name, bytes] of built.outputs) writeOutput(name, bytes);
  return built.succeeded ? EXIT.success : failureStatus(built.diagnostics);
}
