import { parseScript } from '../../engine/driver/script/parse-script.ts';
import { writeOutput } from '../disk.ts';
import { readFlags } from '../options.ts';
import { pastedCommands } from '../pasted-commands.ts';
import type { Report } from '../report.ts';
import { EXIT, failureStatus } from '../status.ts';
import { build, buildCommands } from '../tools.ts';

export async function cc(args: readonly string[], report: Report): Promise<number> {
  const { flags, ...settings } = readFlags(args, report);
  const script = pastedCommands(flags);
  const built = await (script === undefined ? build(flags, settings) : buildCommands(script, settings));
  report.addBuild(built);
  for (const [name, bytes] of built.outputs) writeOutput(name, bytes);
  if (script !== undefined && parseScript(script).commands.some(({ kind }) => kind === 'run')) {
    report.note('command-line', "cc runs no program: give the same commands to 'syclpad run' for that");
  }
  return built.succeeded ? EXIT.success : failureStatus(built.diagnostics);
}
