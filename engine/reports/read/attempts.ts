/** An issue's commands, grouped into the separate attempts that its writer made. */
import { findCompiler, programName } from '../../driver/command/compilers.ts';
import { type CompilerArgument, driverWords, readArguments, valueOf } from '../../project-files/arguments.ts';
import { isSourceName } from '../../source/file-kinds.ts';
import { fileNameOf, resolvePath } from '../../toolchain/files.ts';
import type { FoundCommand } from './commands.ts';

/** One compile, archive or link command. Its paths are those of the reporter's machine. */
export interface Step {
  readonly tool: string;
  readonly makes: 'object' | 'archive' | 'program' | 'nothing';
  /** In their order, without `-o`. */
  readonly args: readonly CompilerArgument[];
  readonly output?: string;
  readonly folder: string;
  readonly line: number;
}

export interface Attempt {
  /** Each after those whose outputs it takes. */
  readonly steps: readonly Step[];
  readonly run?: Pick<FoundCommand, 'words' | 'variables' | 'inputFile' | 'line'>;
  /** Those set for the last step. */
  readonly variables: Readonly<Record<string, string>>;
  /** The lines of its commands. There are none if it was made up. */
  readonly lines: readonly number[];
}

export const MOST_ATTEMPTS = 40;
const MOST_STEPS = 60;
/** Compilations beyond this many are taken for a large project's, and not for parts of one program. */
const MOST_JOINED = 8;

export function inputsOf({ args }: Step): string[] {
  return args.flatMap(({ isOption, words }) => (isOption ? [] : words));
}

export function outputOf(step: Step): string {
  const source = inputsOf(step).find(isSourceName) ?? '';
  return step.output ?? (step.makes === 'object' ? fileNameOf(source).replace(/\.[^.]*$/, '.o') : 'a.out');
}

/** A run with no build before it gets no steps. */
export function groupAttempts(commands: readonly FoundCommand[]): Attempt[] {
  const makers = new Makers();
  const attempts: Attempt[] = [];
  /** Runs of something that no command made, which may be the last program under another name. */
  const guesses: Attempt[] = [];
  const builds = new Map<Step, Attempt>();
  const unused = new Map<Step, FoundCommand>();
  for (const command of commands) {
    if (command.kind === 'run') {
      const [program = ''] = command.words;
      const maker = makers.find(program, command.folder);
      const build = maker ? builds.get(maker) : [...builds.values()].at(-1);
      const { steps = [], variables = {}, lines = [] } = build ?? {};
      const attempt = { steps, variables, run: command, lines: [...lines, command.line] };
      if (maker && build) attempts.push(attempt);
      else if (!maker && program.startsWith('./')) guesses.push(attempt);
      continue;
    }
    for (const step of stepsOf(command)) {
      const steps = makers.add(step);
      for (const used of steps) unused.delete(used);
      if (step.makes === 'object' || step.makes === 'archive') unused.set(step, command);
      else builds.set(step, { steps, variables: command.variables, lines: steps.map(({ line }) => line) });
    }
  }

  if (attempts.length === 0) attempts.push(...guesses);
  // A log may print one build twice, and its run once.
  const keyOf = (steps: readonly Step[]): string => JSON.stringify(steps.at(-1)?.args) + (steps.at(-1)?.output ?? '');
  const hasRun = new Set(attempts.map(({ steps }) => keyOf(steps)));
  const loose = [...unused].map(([step, { variables }]) => ({
    steps: makers.chainOf(step),
    variables,
    lines: [step.line],
  }));
  const parts = loose.flatMap(({ steps }) => steps);
  const isOneProgram =
    builds.size === 0 &&
    parts.length <= MOST_JOINED &&
    new Set(parts.map((step) => inputsOf(step).join())).size === parts.length;
  const joined =
    loose[0] && isOneProgram ? [{ ...loose[0], steps: parts, lines: parts.map(({ line }) => line) }] : loose;
  const unrun = [...builds.values()].filter(({ steps }) => !hasRun.has(keyOf(steps)));
  return [...attempts, ...unrun, ...joined].sort((a, b) => (a.lines.at(-1) ?? 0) - (b.lines.at(-1) ?? 0));
}

function stepsOf(command: FoundCommand): Step[] {
  const { folder, line, words } = command;
  if (command.kind === 'archive') {
    const [output, ...members] = words.filter((word) => /\.(a|o|obj)$/.test(word));
    return [{ tool: 'ar', makes: 'archive', args: readArguments(members), output, folder, line }];
  }
  const [first = ''] = words;
  const name = programName(first);
  const isKept = /^(clang(\+\+)?|icp?x|dpcpp|g\+\+|gcc|c\+\+|cc)$/.test(name);
  const all = readArguments(isKept && findCompiler(first) ? words.slice(1) : driverWords(command));
  const outputOption = (argument: CompilerArgument): string | undefined => valueOf(argument, '-o', '--output=');
  const args = all.filter((argument) => outputOption(argument) === undefined);
  const has = (pattern: RegExp): boolean => args.some((argument) => pattern.test(argument.words[0]));
  if (args.every(({ isOption }) => isOption) && !has(/^-fsycl/)) return [];
  const makes = has(/^-(###|ccc-print-phases|fsyntax-only|fsycl-device-only)$/)
    ? 'nothing'
    : has(/^-(c|fsycl-link.*)$/)
      ? 'object'
      : 'program';
  const step = {
    tool: isKept ? name : 'clang++',
    makes,
    args,
    output: all.flatMap((argument) => outputOption(argument) ?? []).at(-1),
    folder,
    line,
  } as const;
  const sources = args.filter(({ isOption, words: [word] }) => !isOption && isSourceName(word));
  if (makes !== 'object' || sources.length < 2 || step.output !== undefined) return [step];
  return sources
    .slice(0, MOST_STEPS)
    .map((source) => ({ ...step, args: args.filter((other) => other === source || !sources.includes(other)) }));
}

/** Which step last wrote each file. */
class Makers {
  private readonly byPath = new Map<string, Step>();
  private readonly byName = new Map<string, Step>();
  private readonly chains = new Map<Step, Step[]>();

  /** Logs leave out some changes of folder, so a file's bare name serves where its path is not known. */
  find(name: string, folder: string): Step | undefined {
    return this.byPath.get(resolvePath(folder, name)) ?? this.byName.get(fileNameOf(name));
  }

  add(step: Step): Step[] {
    const libraries = step.args.flatMap((argument) => valueOf(argument, '-l') ?? []).map((name) => `lib${name}.a`);
    const needs = [...inputsOf(step), ...libraries].flatMap((name) =>
      name.endsWith('*.o')
        ? [...this.byName.values()].filter(({ makes }) => makes === 'object')
        : (this.find(name, step.folder) ?? []),
    );
    const chain = [...[...new Set(needs.flatMap((need) => this.chainOf(need)))].slice(0, MOST_STEPS), step];
    this.chains.set(step, chain);
    if (step.makes !== 'nothing') {
      this.byPath.set(resolvePath(step.folder, outputOf(step)), step);
      this.byName.set(fileNameOf(outputOf(step)), step);
    }
    return chain;
  }

  chainOf(step: Step): Step[] {
    return this.chains.get(step) ?? [];
  }
}
