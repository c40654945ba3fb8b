/** The flags of each source, from a `compile_commands.json` that was written on another machine. */
import * as v from 'valibot';
import { DiagnosticError } from '../diagnostic.ts';
import { splitCommandLine } from '../driver/split-command.ts';
import { messageOf } from '../expect.ts';
import { getOrAdd } from '../get-or-add.ts';
import type { ProjectFile } from '../project/project.ts';
import { stemOf } from '../source/file-kinds.ts';
import { resolvePath } from '../toolchain/files.ts';
import { type CompilerArgument, INCLUDE_OPTIONS, readArguments, valueOf } from './arguments.ts';
import { LIMITS } from './limits.ts';
import { OFFLOAD_FLAG, type Recipe, type Unit } from './recipe.ts';
import { closestName, hasMain } from './source-facts.ts';

const Entries = v.pipe(
  v.array(
    v.object({
      directory: v.optional(v.string(), '/'),
      file: v.string(),
      command: v.optional(v.string(), ''),
      arguments: v.optional(v.array(v.string())),
      output: v.optional(v.string(), ''),
    }),
  ),
  v.maxLength(LIMITS.files, `it has more than ${LIMITS.files} entries`),
);

type Entry = v.InferOutput<typeof Entries>[number];

/** CMake keeps each target's objects in a folder of the target's name. */
const TARGET_FOLDER = /CMakeFiles[/\\]([^/\\]+)\.dir[/\\]/;

interface TargetUnit extends Unit {
  readonly target: string | undefined;
}

export function readCompileCommands(
  database: ProjectFile,
  files: readonly ProjectFile[],
): { recipes: Recipe[]; remarks: string[] } {
  const remarks: string[] = [];
  const remark = (message: string): [] => (remarks.push(`${database.name}: ${message}`), []);
  const names = files.map(({ name }) => name);
  const units = entriesOf(database.text, remark).flatMap((entry) => {
    try {
      return unitOf(entry, names) ?? remark(`${entry.file} is not among the files`);
    } catch (error) {
      if (error instanceof DiagnosticError) return remark(`the command for ${entry.file} has an unclosed quote`);
      throw error;
    }
  });

  // The file does not record links. A program is taken to be its own target, and every target that has no main.
  const mains = new Set(files.filter(({ text }) => hasMain(text)).map(({ name }) => name));
  const programs = units.filter(({ source }) => mains.has(source));
  const programTargets = new Set(programs.map(({ target }) => target));
  const libraries = new Map<string, Unit[]>();
  const others = units.filter(({ source }) => !mains.has(source));
  for (const unit of others) {
    if (!programTargets.has(unit.target)) getOrAdd(libraries, unit.target ?? 'common', () => []).push(unit);
  }
  const recipes = (programs.length > 0 ? programs : others.slice(0, 1)).map((main) => ({
    name: main.target ?? stemOf(main.source),
    units: programs.length > 0 ? [main, ...others.filter(({ target }) => target === main.target)] : others,
    archives: programs.length > 0 ? Array.from(libraries, ([name, members]) => ({ name, units: members })) : [],
    linkFlags: readArguments(main.flags).flatMap(({ words }) => (OFFLOAD_FLAG.test(words[0]) ? words : [])),
  }));
  return { recipes, remarks };
}

function entriesOf(text: string, remark: (message: string) => []): Entry[] {
  try {
    return v.parse(Entries, JSON.parse(text));
  } catch (error) {
    return remark(`it is not a compilation database (${messageOf(error).slice(0, 200)})`);
  }
}

function unitOf(entry: Entry, names: readonly string[]): TargetUnit | undefined {
  const portable = (path: string): string => path.replaceAll('\\', '/').replace(/^[A-Za-z]:\//, '/');
  const absolute = (path: string): string => resolvePath(resolvePath('/', portable(entry.directory)), portable(path));
  const file = absolute(entry.file);
  const source = closestName(file, names);
  if (source === undefined) return undefined;

  // The folders above the ending that both names share are one folder, there and here.
  const [there, here] = [file.split('/'), source.split('/')];
  while (here.length > 0 && here.at(-1) === there.at(-1)) [there, here].forEach((parts) => parts.pop());
  const inProject = (path: string): string => {
    const rest = `${path}/`.startsWith(`${there.join('/')}/`) ? path.split('/').slice(there.length) : undefined;
    return rest ? [...here, ...rest].filter(Boolean).join('/') || '.' : path;
  };

  // On Windows a backslash divides folders, and escapes only a quote.
  const command = /^[A-Za-z]:/.test(entry.directory) ? entry.command.replace(/\\(?!")/g, '/') : entry.command;
  const words = entry.arguments ?? splitCommandLine(command);
  const args = readArguments(words);
  const flagsOf = (argument: CompilerArgument): readonly string[] => {
    const option = [...INCLUDE_OPTIONS, '-include'].find((name) => argument.words[0].startsWith(name));
    if (option === undefined)
      return argument.words.map((word) =>
        there.length > 1 ? word.replaceAll(`${there.join('/')}/`, [...here, ''].join('/')) : word,
      );
    const path = inProject(absolute(valueOf(argument, option) ?? ''));
    return option === '-I' ? [`-I${path}`] : [option, path];
  };
  return {
    source,
    flags: args.filter(({ isOption, words: [word] }) => isOption && !/^(-c|--|-o.*)$/.test(word)).flatMap(flagsOf),
    target: TARGET_FOLDER.exec([entry.output, ...words].join(' '))?.[1],
  };
}
