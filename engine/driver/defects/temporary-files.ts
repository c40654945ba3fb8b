/** Gives each job's output its name in the temporary folder, and finds the first that cannot be written. */
import type { Diagnostic } from '../../diagnostic.ts';
import { type Fault, FAULTS, hasDefect } from '../../releases.ts';
import { type Action, actionsOf, isJob, type Root } from '../graph/action.ts';
import { finalJobsOf, toolOf } from '../graph/jobs.ts';
import { stemOf } from '../graph/sources.ts';
import type { Build } from '../inputs.ts';
import { defectError } from './defect-note.ts';
import type { Obstacle } from './obstacle.ts';
import { TemporaryFolder } from './temporary-folder.ts';

export interface TemporaryFiles {
  /** What each job writes, unless that is an output of the command. */
  readonly paths: ReadonlyMap<Action, string>;
  readonly obstacle?: Obstacle;
  readonly notes: readonly Diagnostic[];
}

const EXTENSIONS: Partial<Record<string, string>> = {
  ir: 'bc',
  assembler: 's',
  object: 'o',
  'c++': 'cpp',
  tempfiletable: 'table',
  tempfilelist: 'txt',
  'cuda-fatbin': 'fatbin',
  'hip-fatbin': 'hipfb',
};

export function planTemporaryFiles(build: Build, roots: readonly Root[]): TemporaryFiles {
  const { toolchain } = build;
  const seed = JSON.stringify([build.inputs.map(({ name }) => name), build.output, build.level, build.frontEndFlags]);
  const folder = new TemporaryFolder(seed, toolchain.faults.includes('tmp-full'));
  const actions = actionsOf(roots);
  const finals = new Set(roots.flatMap(({ action }) => finalJobsOf(action)));
  const cubins = cubinsOf(actions);
  const files = actions.flatMap((action, id) =>
    isJob(action) && !finals.has(action) && action.type !== 'none'
      ? { action, key: String(id), stem: stemOf({ name: firstFileOf(action) }), isCubin: cubins.has(action) }
      : [],
  );

  // Among many leftovers, one will have the very name that a build draws. Most of those names are the libraries'.
  const exposed = files.filter(({ isCubin }) => isCubin);
  const libraries = exposed.filter(({ action }) => action.role === 'unbundle-library');
  const likely = libraries.length > 0 ? libraries : exposed;
  const victim = toolchain.faults.includes('tmp-foreign-leftovers')
    ? likely[folder.draw('', likely.length)]
    : undefined;
  const leftover = victim && folder.candidate(victim.key, victim.stem, 'cubin');
  if (leftover) folder.plantLeftover(leftover);

  const paths = new Map<Action, string>();
  let obstacle: Obstacle | undefined;
  for (const { action, key, stem, isCubin } of files) {
    const path =
      isCubin && hasDefect(toolchain, 'unreserved-cubin-name')
        ? folder.reserve(key, stem, 'o').replace(/o$/, 'cubin')
        : folder.reserve(key, stem, isCubin ? 'cubin' : (EXTENSIONS[action.type] ?? 'out'));
    paths.set(action, path);
    const diagnostic = failureToWrite(folder, path, action, build);
    if (diagnostic) obstacle ??= { action, when: 'running', diagnostic };
  }
  const message = `the driver found ${leftover ?? ''} taken by another user, and picked another name`;
  const avoided = leftover !== undefined && !obstacle && !build.print;
  return { paths, obstacle, notes: avoided ? [{ severity: 'note', kind: 'fault', message, locations: [] }] : [] };
}

function failureToWrite(folder: TemporaryFolder, path: string, action: Action, build: Build): Diagnostic | undefined {
  // clang carries host code from source to object in one process.
  if (action.role === 'compile-host' || action.role === 'generate-host') return undefined;
  const tool = toolOf(action, build);
  if (!folder.mayWrite(path)) {
    return defectError(
      'unreserved-cubin-name',
      `${tool}: error: '${path}': Permission denied`,
      `no cause was ever confirmed. The hypothesis: the driver reserved ${path.replace(/cubin$/, 'o')}, the CUDA toolchain rewrote its extension, and a leftover of another user has that name`,
      describeFault('tmp-foreign-leftovers'),
    );
  }
  if (!folder.isFull) return undefined;
  const message = `${tool}: IO failure on output stream: No space left on device`;
  const notes = [{ message: `it was writing ${path}` }, { message: describeFault('tmp-full') }];
  return { severity: 'error', kind: 'fault', message, locations: [], notes };
}

function describeFault(fault: Fault): string {
  return `the fault '${fault}' is on, in a modelled /tmp: ${FAULTS[fault]}`;
}

/** The CUDA toolchain calls every object that one of its jobs reads a `.cubin`. */
function cubinsOf(actions: readonly Action[]): Set<Action> {
  const readers = actions.filter((action) => isJob(action) && action.target?.family === 'nvptx');
  return new Set(readers.flatMap(({ inputs }) => inputs.filter(({ type }) => type === 'object')));
}

function firstFileOf({ file, inputs: [first] }: Action): string {
  return file ?? (first ? firstFileOf(first) : 'a');
}
