import type { Diagnostic } from '../diagnostic.ts';
import { resolvePath, type SourceFiles } from '../toolchain/files.ts';
import { Messages } from './command/messages.ts';
import { parseCommand } from './command/parse.ts';
import type { Root } from './graph/action.ts';
import { planBuild } from './graph/plan.ts';
import { printJobs } from './graph/print-jobs.ts';
import { printPhases } from './graph/print-phases.ts';
import { type Build, resolveInputs } from './inputs.ts';
import type { BuildOptions } from './result.ts';

export interface Plan {
  readonly build: Build;
  readonly roots: readonly Root[];
  /** What `-ccc-print-phases` or `-###` prints in place of a build. */
  readonly listing?: string;
}

/** Everything that needs no compiler. There is no plan when a diagnostic is an error. */
export function prepareBuild(
  args: readonly string[],
  files: SourceFiles,
  options: BuildOptions,
): { readonly plan?: Plan; readonly diagnostics: readonly Diagnostic[] } {
  const parsed = parseCommand(args);
  if (!parsed.command) return parsed;
  const messages = new Messages('input');
  const build = resolveInputs(parsed.command, options, files, messages);
  const roots = planBuild(build);

  const pathOf = (name: string): string => resolvePath(files.workingDirectory, name);
  const inputPaths = build.inputs.map((input) => pathOf(input.kind === 'source' ? input.name : input.path));
  for (const { output } of roots) {
    if (output !== undefined && inputPaths.includes(pathOf(output))) {
      messages.add('error', `the output '${output}' would overwrite an input`);
    }
  }

  const diagnostics = [...parsed.diagnostics, ...messages.diagnostics];
  if (messages.hasErrors) return { diagnostics };
  const listing = build.print && (build.print === 'phases' ? printPhases(roots) : printJobs(build, roots));
  return { plan: { build, roots, listing }, diagnostics };
}
