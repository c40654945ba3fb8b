import type { Diagnostic } from '../diagnostic.ts';
import { RELEASES, type ReleaseInfo } from '../releases.ts';
import { resolvePath, type SourceFiles } from '../toolchain/files.ts';
import { Messages } from './command/messages.ts';
import { parseCommand } from './command/parse.ts';
import { findWrongArchitecture } from './defects/architectures.ts';
import type { Obstacle } from './defects/obstacle.ts';
import { planTemporaryFiles } from './defects/temporary-files.ts';
import { type Action, actionsOf, type Root } from './graph/action.ts';
import { planJobs, printJobs } from './graph/jobs.ts';
import { planBuild } from './graph/plan.ts';
import { printPhases } from './graph/print-phases.ts';
import { type Build, resolveInputs } from './inputs.ts';
import type { BuildOptions } from './result.ts';

export interface Plan {
  readonly build: Build;
  readonly roots: readonly Root[];
  /** The command of each node that runs a tool in DPC++. */
  readonly jobs: ReadonlyMap<Action, readonly string[]>;
  /** The first that the build would meet. */
  readonly obstacle?: Obstacle;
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
  refuseOverwriting(build, roots, files, messages);
  explainRelease(build, messages);

  const diagnostics = [...parsed.diagnostics, ...messages.diagnostics]
    .filter(({ message }) => build.warnsOfTargets || !message.endsWith('[-Wsycl-target]'))
    // The phases are compared with DPC++'s own, and nothing runs on which a flag could have an effect.
    .filter(({ message }) => build.print !== 'phases' || !message.includes('has no effect here'));
  if (messages.hasErrors) return { diagnostics };
  const temporary = planTemporaryFiles(build, roots);
  const jobs = planJobs(build, roots, temporary.paths);
  const listing = build.print && (build.print === 'phases' ? printPhases(roots) : printJobs(jobs));
  const obstacle = firstObstacle(build, actionsOf(roots), temporary.obstacle);
  return { plan: { build, roots, jobs, obstacle, listing }, diagnostics: [...diagnostics, ...temporary.notes] };
}

function refuseOverwriting({ inputs }: Build, roots: readonly Root[], files: SourceFiles, messages: Messages): void {
  const pathOf = (name: string): string => resolvePath(files.workingDirectory, name);
  const inputPaths = inputs.map((input) => pathOf(input.kind === 'source' ? input.name : input.path));
  for (const { output } of roots) {
    if (output !== undefined && inputPaths.includes(pathOf(output))) {
      messages.add('error', `the output '${output}' would overwrite an input`);
    }
  }
}

function explainRelease({ toolchain: { release }, shape, print }: Build, messages: Messages): void {
  const { graphShape, caveat }: ReleaseInfo = RELEASES[release];
  if (shape !== graphShape) {
    messages.add('note', `${release} had no --offload-new-driver, so the graph is that of dpcpp-${shape}`);
  } else if (print && caveat !== undefined) messages.add('note', `${release}: ${caveat}`);
}

/** `-ccc-print-phases` stops before the driver prepares its jobs, and `-###` before it runs them. */
function firstObstacle(build: Build, actions: readonly Action[], inFolder: Obstacle | undefined): Obstacle | undefined {
  if (build.print === 'phases') return undefined;
  const place = ({ when, action }: Obstacle): number => (when === 'planning' ? -1 : actions.indexOf(action));
  return [findWrongArchitecture(build, actions) ?? [], inFolder ?? []]
    .flat()
    .filter(({ when }) => when === 'planning' || !build.print)
    .sort((a, b) => place(a) - place(b))[0];
}
