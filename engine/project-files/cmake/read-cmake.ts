/** The programs that a project's CMake files describe. */
import { DiagnosticError } from '../../diagnostic.ts';
import type { ProjectFile } from '../../project/project.ts';
import { directoryOf } from '../../toolchain/files.ts';
import type { Contents } from '../contents.ts';
import type { Recipe } from '../recipe.ts';
import { type CMakeOption, Configuration, ROOT } from './configuration.ts';
import { Interpreter } from './interpreter.ts';
import { MACHINE_VARIABLES } from './project-commands.ts';
import { inProject, recipeOf } from './recipes.ts';

/** What `cmake -DNAME=value` says. */
export type CMakeSettings = Readonly<Record<string, string>>;

export function settingsIn(commandLine: string): CMakeSettings {
  const matches = commandLine.matchAll(/(?:^|\s)-D ?(\w+)(?::\w+)?=(?:"([^"]*)"|([^\s`]*))/g);
  return Object.fromEntries(Array.from(matches, ([, name = '', quoted, plain = '']) => [name, quoted ?? plain]));
}

export interface CMakeReading {
  readonly recipes: readonly Recipe[];
  /** Headers and sources that the files make, such as by `configure_file`. */
  readonly generated: readonly ProjectFile[];
  readonly options: readonly CMakeOption[];
  /** What was not understood or is not available, each with its file and line. */
  readonly remarks: readonly string[];
  /** CMake itself would have stopped with an error. */
  readonly hasFailed: boolean;
}

const SYCL_OPTION = /DPCPP|ONEAPI|INTEL|ICPX|SYCL$/i;
const OPTIONS_TRIED = 3;

/** Never throws for what the files hold, and takes bounded time. */
export function readCMake(contents: Contents, settings: CMakeSettings = {}): CMakeReading {
  const plain = configure(contents, settings);
  const works = ({ hasFailed, recipes }: CMakeReading): boolean => !hasFailed && recipes.length > 0;
  if (works(plain)) return plain;

  // A course that serves several implementations builds nothing until one is chosen.
  const candidates = plain.options.filter(({ name, isOn }) => !isOn && SYCL_OPTION.test(name) && !(name in settings));
  for (const { name } of candidates.slice(0, OPTIONS_TRIED)) {
    const reading = configure(contents, { ...settings, [name]: 'ON' });
    if (works(reading)) return reading;
  }
  return plain;
}

function configure({ files, dataFiles }: Contents, settings: CMakeSettings): CMakeReading {
  const texts = [...files, ...dataFiles.map(({ name }) => ({ name, text: '' }))];
  const state = new Configuration(
    new Map(texts.map(({ name, text }) => [`${ROOT}/${name}`, text])),
    new Map(Object.entries({ ...MACHINE_VARIABLES, ...settings })),
  );
  const recipes: Recipe[] = [];
  const interpreter = new Interpreter(state);
  try {
    for (const folder of topFolders(state)) {
      if (interpreter.visited.has(folder)) continue;
      state.targets.clear();
      interpreter.runDirectory(folder);
      for (const target of new Set(state.targets.values())) {
        const recipe = target.type === 'EXECUTABLE' ? recipeOf(state, target) : undefined;
        if (recipe && recipe.units.length > 0) recipes.push(recipe);
      }
    }
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    for (const { message, locations } of error.diagnostics) state.remark(message, locations[0]);
  }
  const generated = [...state.generated].filter(([path]) => path.startsWith(`${ROOT}/`));
  return {
    recipes,
    generated: generated.map(([path, text]) => ({ name: inProject(path), text: inProject(text) })),
    options: [...state.options.values()],
    remarks: [...state.remarks].map(inProject),
    hasFailed: state.hasFailed,
  };
}

/** Where CMake could be started, the outermost first: a collection of samples has many such folders. */
function topFolders({ files }: Configuration): string[] {
  const lists = [...files].filter(([path]) => path.endsWith('/CMakeLists.txt'));
  const folders = lists.map(([path]) => directoryOf(path));
  return lists
    .filter(
      ([path, text]) =>
        /^[ \t]*project\s*\(/im.test(text) || !folders.some((folder) => directoryOf(path).startsWith(`${folder}/`)),
    )
    .map(([path]) => directoryOf(path))
    .sort((a, b) => a.split('/').length - b.split('/').length);
}
