/** The programs in a set of files: by their CMake files, their compilation database or, failing both, their sources. */
import { createProject, fileNameProblem, type Project, type ProjectFile } from '../project/project.ts';
import { isCodeName, isSourceName, stemOf } from '../source/file-kinds.ts';
import { directoryOf, fileNameOf, tidyPath } from '../toolchain/files.ts';
import { INCLUDE_OPTIONS, readArguments, valueOf } from './arguments.ts';
import type { CMakeOption } from './cmake/configuration.ts';
import { type CMakeSettings, readCMake } from './cmake/read-cmake.ts';
import { readCompileCommands } from './compile-commands.ts';
import { type Contents, namesOf } from './contents.ts';
import { commandsOf, type Recipe, unitsOf } from './recipe.ts';
import { closestName, hasMain, reachOf } from './source-facts.ts';

export interface Program extends Recipe {
  /** Where its flags come from. */
  readonly origin: 'CMakeLists.txt' | 'compile_commands.json' | 'sources';
}

export interface Survey {
  /** With the files that CMake would have generated. */
  readonly contents: Contents;
  readonly programs: readonly Program[];
  readonly options: readonly CMakeOption[];
  /** What was not understood. */
  readonly remarks: readonly string[];
}

export function surveyFiles(given: Contents, settings: CMakeSettings = {}): Survey {
  const cmake = readCMake(given, settings);
  const files = [...given.files];
  for (const file of cmake.generated) {
    const isCode = isCodeName(file.name);
    if (isCode && fileNameProblem(file.name, [...files, ...given.dataFiles]) === undefined) files.push(file);
  }
  const database = files.find(({ name }) => fileNameOf(name) === 'compile_commands.json');
  const recorded = database ? readCompileCommands(database, files) : { recipes: [], remarks: [] };
  const programs = [
    ...cmake.recipes.map((recipe): Program => ({ ...recipe, origin: 'CMakeLists.txt' })),
    ...recorded.recipes.map((recipe): Program => ({ ...recipe, origin: 'compile_commands.json' })),
  ];
  return {
    contents: { ...given, files },
    programs: programs.length > 0 ? programs : guessPrograms(files),
    options: cmake.options,
    remarks: [...cmake.remarks, ...recorded.remarks],
  };
}

/** Each source with a `main`, with those that have none and lie nearer to it than to any other. */
function guessPrograms(files: readonly ProjectFile[]): Program[] {
  const sources = files.filter(({ name }) => isSourceName(name));
  const mains = sources.filter(({ text }) => hasMain(text)).map(({ name }) => name);
  const mainFolders = new Set(mains.map(directoryOf));
  const included = new Set(
    files.flatMap(({ text }) => [...text.matchAll(/include *"([^"\n]+)"/g)].map(([, path = '']) => fileNameOf(path))),
  );
  const isMain = new Set(mains);
  const helpers = sources
    .map(({ name }) => name)
    .filter((name) => !isMain.has(name) && !included.has(fileNameOf(name)));
  const groups = mains.map((main) => [
    main,
    ...helpers.filter((name) => directoryOf(name) === directoryOf(main) || !mainFolders.has(directoryOf(name))),
  ]);
  return (mains.length === 0 && helpers.length > 0 ? [helpers] : groups).map((group) => ({
    name: stemOf(group[0] ?? ''),
    units: group.map((source) => ({ source, flags: [] })),
    archives: [],
    linkFlags: [],
    origin: 'sources',
  }));
}

export interface Setup {
  /** With every file. */
  readonly project: Project;
  /** The files that the program compiles, includes or names. */
  readonly needed: ReadonlySet<string>;
  readonly remarks: readonly string[];
}

export function setUpProgram(contents: Contents, program: Program): Setup {
  const names = namesOf(contents);
  const units = unitsOf(program);
  const flags = readArguments([...new Map(units.map((unit) => [unit.flags.join('\0'), unit.flags])).values()].flat());
  const forced = flags.flatMap((flag) => valueOf(flag, '-include') ?? []);
  const folders = flags.flatMap((flag) => valueOf(flag, ...INCLUDE_OPTIONS) ?? []);
  const reach = reachOf([...units.map(({ source }) => source), ...forced], [...new Set(folders)], contents.files);

  const added = program.origin === 'sources' ? reach.missingFolders.map((folder) => `-I${folder}`) : [];
  const recipe = { ...program, units: program.units.map((unit) => ({ ...unit, flags: [...unit.flags, ...added] })) };
  const commands = commandsOf(recipe, names);
  const main = units[0]?.source ?? '';
  const data = dataNamedBy(contents, reach.names);
  const files = contents.files.toSorted((a, b) => Number(b.name === main) - Number(a.name === main));
  const linked = program.linkFlags.filter((flag) => !flag.startsWith('-'));
  const beside = contents.files.filter(({ name }) => directoryOf(name) === directoryOf(main) && !isSourceName(name));
  return {
    project: createProject({ ...contents, files, command: commands.command }),
    needed: new Set([...reach.names, ...data.values(), ...linked, ...beside.map(({ name }) => name)]),
    remarks: [
      ...commands.remarks,
      ...[...data]
        .filter(([path, name]) => tidyPath(path) !== name)
        .map(([path, name]) => `the program names "${path}", but it runs in the top folder, where that is "${name}"`),
    ],
  };
}

/** The files that string literals in these sources seem to name, by the literal. */
function dataNamedBy(contents: Contents, sources: ReadonlySet<string>): Map<string, string> {
  const data = namesOf(contents).filter((name) => !isCodeName(name));
  const fileNames = new Set(data.map(fileNameOf));
  const named = new Map<string, string>();
  for (const { text } of contents.files.filter(({ name }) => sources.has(name))) {
    for (const [, path = ''] of text.matchAll(/"([^"\n]{1,200}\.\w{1,8})"/g)) {
      const name = fileNames.has(fileNameOf(path)) && !named.has(path) ? closestName(path, data) : undefined;
      if (name !== undefined) named.set(path, name);
    }
  }
  return named;
}

export function keepOnly(project: Project, names: ReadonlySet<string>): Project {
  const files = project.files.filter(({ name }) => names.has(name));
  const dataFiles = project.dataFiles.filter(({ name }) => names.has(name));
  return files.length > 0 ? { ...project, files, dataFiles } : project;
}
