/** One program and one attempt, as the files and the script of a project. */
import { joinCommandLine } from '../../driver/split-command.ts';
import {
  type CompilerArgument,
  INCLUDE_OPTIONS,
  isBookkeeping,
  readArguments,
  valueOf,
} from '../../project-files/arguments.ts';
import { OFFLOAD_FLAG, problemOf } from '../../project-files/recipe.ts';
import { closestName, reachOf } from '../../project-files/source-facts.ts';
import type { ProjectFile } from '../../project/project.ts';
import { isHeaderName, isSourceName } from '../../source/file-kinds.ts';
import { fileNameOf, resolvePath, tidyPath } from '../../toolchain/files.ts';
import { type Attempt, inputsOf, outputOf, type Step } from './attempts.ts';
import { nameFiles } from './name-files.ts';
import { type FoundProgram, isProgramFile, type StockSources } from './programs.ts';

export interface Assembly {
  readonly files: readonly ProjectFile[];
  readonly command: string;
  /** What was left out or stood in for. */
  readonly notes: readonly string[];
}

/** Variables that tell where things are on the reporter's machine, or that only its shell used. */
const LOCAL_VARIABLE = /(PATH|_HOME|_ROOT|_DIR|ROOT|FLAGS|_FILENAMES|_VENDORS)$|^(CC|CXX)$/;
const MOST_MADE_UP = 20;

export function assemble(program: FoundProgram, attempt: Attempt, stock: StockSources): Assembly {
  const notes = new Set<string>();
  const hasOwnCode = program.files.some(({ name }) => name === undefined || isSourceName(name));
  const steps = completed(attempt.steps, program.files.some(isProgramFile) || !hasOwnCode, notes);
  const sources = [...new Set(steps.flatMap(inputsOf).filter(isSourceName))];
  const named = nameFiles(program, sources, steps.at(-1)?.makes === 'program' || !hasOwnCode, stock);
  const fileNames = named.files.map(({ name }) => name);
  const folders = reachOf(fileNames, [], named.files).missingFolders.map((folder) => `-I${folder}`);

  const outputs = new Map<string, string>();
  const localName = (path: string, { folder }: Step): string | undefined =>
    named.names.get(path) ?? outputs.get(resolvePath(folder, path)) ?? outputs.get(fileNameOf(path));
  const taken = new Set(fileNames.map((name) => name.replace(/\/.*/s, '')));
  const write = (step: Step): string => {
    const wanted = fileNameOf(outputOf(step)).replace(/^$|^[-.]/, '_');
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${count}-${wanted}`;
    taken.add(name);
    outputs.set(resolvePath(step.folder, outputOf(step)), name).set(fileNameOf(outputOf(step)), name);
    return name;
  };

  const wordsOf = (argument: CompilerArgument, step: Step): readonly string[] => {
    const [word] = argument.words;
    const local = argument.isOption ? outputs.get(`lib${valueOf(argument, '-l') ?? '/'}.a`) : localName(word, step);
    if (local !== undefined) return [local];
    if (word.endsWith('*.o')) return [...new Set(outputs.values())].filter((name) => name.endsWith('.o'));
    if (isBookkeeping(argument) || (!argument.isOption && isHeaderName(word))) return [];
    const forced = closestName(valueOf(argument, '-include') ?? '/', fileNames);
    if (forced !== undefined) return ['-include', forced];
    const folder = valueOf(argument, ...INCLUDE_OPTIONS, '-L');
    // The folders that the code needs here are worked out from its includes.
    if (folder !== undefined)
      return fileNames.some((name) => name.startsWith(`${tidyPath(folder)}/`)) || folder === '.' ? argument.words : [];
    const problem = problemOf(argument) ?? (argument.isOption ? undefined : 'the report does not say how it was made');
    if (problem !== undefined)
      notes.add(`${argument.words.join(' ').slice(0, 200)} is left out: ${problem.slice(0, 200)}`);
    return problem === undefined ? argument.words : [];
  };

  let linked: string | undefined;
  const lines = steps.map((step, index) => {
    const words = step.args.flatMap((argument) => wordsOf(argument, step));
    const output = write(step);
    if (step.makes === 'archive') return joinCommandLine(['ar', 'rcs', output, ...words]);
    const more =
      index === steps.length - 1 && (step.makes !== 'object' || inputsOf(step).length === 0) ? named.unnamed : [];
    const includes = [...words, ...more].some(isSourceName) ? folders.filter((flag) => !words.includes(flag)) : [];
    if (step.makes === 'program') linked = output;
    const hasOutput =
      step.output !== undefined ||
      output !== outputOf(step) ||
      (step.makes === 'object' && !words.includes(inputsOf(step)[0] ?? ''));
    return joinCommandLine([step.tool, ...words, ...includes, ...more, ...(hasOutput ? ['-o', output] : [])]);
  });
  const run = linked === undefined ? [] : runLine(attempt, linked, fileNames, notes);
  return { files: named.files, command: [...lines, ...run].join('\n'), notes: [...named.notes, ...notes] };
}

function runLine(
  { run, variables }: Attempt,
  program: string,
  fileNames: readonly string[],
  notes: Set<string>,
): string[] {
  const assignments = Object.entries(run?.variables ?? variables)
    .filter(([name, value]) => !LOCAL_VARIABLE.test(name) && !/^[/~$]/.test(value))
    .map(([name, value]) => `${name}=${joinCommandLine([value])}`);
  const input = closestName(run?.inputFile ?? '/', fileNames);
  if (run?.inputFile !== undefined && input === undefined)
    notes.add(`The report does not show the input, ${run.inputFile}.`);
  const call = joinCommandLine([`./${program}`, ...(run?.words.slice(1) ?? [])]);
  const redirection = input === undefined ? [] : ['<', joinCommandLine([input])];
  return run || assignments.length > 0 ? [[...assignments, call, ...redirection].join(' ')] : [];
}

/** A log often shows only the command that failed: the compilations before it, or the link after it, are made up. */
function completed(steps: readonly Step[], hasMain: boolean, notes: Set<string>): Step[] {
  const last = steps.at(-1);
  if (!last) return [];
  const compiler = steps.findLast(({ makes }) => makes !== 'archive') ?? {
    ...last,
    tool: 'clang++',
    args: readArguments(['-fsycl']),
  };
  const flags = compiler.args.filter(
    ({ words: [word] }) => /^(-fsycl$|-std=|-O)/.test(word) || OFFLOAD_FLAG.test(word),
  );
  const like = (makes: Step['makes'], words: readonly string[], output?: string): Step => ({
    ...compiler,
    makes,
    args: [...flags, ...readArguments(words)],
    output,
  });

  const made = new Set(steps.map((step) => fileNameOf(outputOf(step))));
  const missing = steps.flatMap((step) =>
    inputsOf(step)
      .filter((name) => /[^*]\.(o|obj)$/.test(name) && !made.has(fileNameOf(name)))
      .map((name) => resolvePath(step.folder, name)),
  );
  const before = [...new Set(missing)].slice(0, MOST_MADE_UP).map((object) => {
    const stem = object.replace(/\.(o|obj)$/, '');
    return like('object', ['-c', isSourceName(stem) ? stem : `${stem}.cpp`], object);
  });
  if (before.length > 0)
    notes.add("The report does not show how the objects were compiled, so they get the link's flags.");
  if (!hasMain || last.makes === 'program' || last.makes === 'nothing') return [...before, ...steps];

  const used = new Set(steps.flatMap(inputsOf).map(fileNameOf));
  notes.add('The report shows no link, so one is added.');
  return [
    ...before,
    ...steps,
    like(
      'program',
      steps.map(outputOf).filter((name) => !used.has(fileNameOf(name))),
    ),
  ];
}
