/** How one program is built, whichever file said so, and the commands that do it here. */
import { joinCommandLine } from '../driver/split-command.ts';
import { getOrAdd } from '../get-or-add.ts';
import { stemOf } from '../source/file-kinds.ts';
import { type CompilerArgument, INCLUDE_OPTIONS, isBookkeeping, readArguments, valueOf } from './arguments.ts';

export interface Unit {
  readonly source: string;
  readonly flags: readonly string[];
}

export interface Recipe {
  readonly name: string;
  readonly units: readonly Unit[];
  /** Each comes before those that it needs. */
  readonly archives: readonly { readonly name: string; readonly units: readonly Unit[] }[];
  readonly linkFlags: readonly string[];
}

export interface RecipeCommands {
  readonly command: string;
  /** The flags that were left out, and why. */
  readonly remarks: readonly string[];
}

/** The flags that decide what device code is made, which a link needs as much as a compilation. */
export const OFFLOAD_FLAG = /^(-fsycl-(targets|device-code-split)|-Xs|-f(no-)?sycl-rdc|--offload-|--cuda-gpu-arch)/;

export function unitsOf({ units, archives }: Recipe): Unit[] {
  return [...units, ...archives.flatMap((archive) => archive.units)];
}

/** One command where that means the same, and otherwise a script. `taken` holds the names of the project's files. */
export function commandsOf(recipe: Recipe, taken: readonly string[], { compilesApart = false } = {}): RecipeCommands {
  const remarks = new Set<string>();
  const known = new Map<string, CompilerArgument[]>();
  const usable = (flags: readonly string[]): CompilerArgument[] =>
    getOrAdd(known, flags.join('\0'), () => usableFlags(flags, remarks));
  const used = new Set(taken.map((name) => name.replace(/\/.*/s, '')));
  const output = (stem: string, extension: string): string => {
    const plain = stem.replace(/^-|[/\\\p{Cc}]/gu, '_');
    let name = plain + extension;
    for (let count = 2; used.has(name); count++) name = `${plain}-${count}${extension}`;
    used.add(name);
    return name;
  };

  const program = output(recipe.name, '');
  const link = usable(recipe.linkFlags);
  const archives = recipe.archives.filter(({ units }) => units.length > 0);
  const shared = usable(recipe.units[0]?.flags ?? []);
  const offloading = (flags: CompilerArgument[]): string =>
    spell(flags.filter(({ words }) => OFFLOAD_FLAG.test(words[0]))).join();
  const isOneCommand =
    !compilesApart &&
    archives.length === 0 &&
    offloading(link) === offloading(shared) &&
    recipe.units.every(({ source, flags }) => usable(flags) === shared && !source.endsWith('.c'));

  const lines: string[][] = [];
  const compile = ({ source, flags }: Unit): string => {
    const object = output(stemOf(source), '.o');
    const compiler = source.endsWith('.c') ? ['icx'] : ['icpx', '-fsycl'];
    lines.push([...compiler, ...spell(usable(flags)), '-c', asInput(source), '-o', object]);
    return object;
  };
  const inputs = recipe.units.map(isOneCommand ? ({ source }) => asInput(source) : compile);
  for (const { name, units } of archives) {
    const archive = output(`lib${name}`, '.a');
    const objects = units.map(compile);
    lines.push(['ar', 'rcs', archive, ...objects]);
    inputs.push(archive);
  }
  const isLibrary = ({ isOption, words }: CompilerArgument): boolean => !isOption || /^-(l|Wl,)/.test(words[0]);
  const flags = distinct([...(isOneCommand ? shared : []), ...link.filter((flag) => !isLibrary(flag))]);
  lines.push(['icpx', '-fsycl', ...spell(flags), ...inputs, ...spell(link.filter(isLibrary)), '-o', program]);
  return { command: lines.map(joinCommandLine).join('\n'), remarks: [...remarks] };
}

function asInput(name: string): string {
  return name.startsWith('-') ? `./${name}` : name;
}

function spell(flags: readonly CompilerArgument[]): string[] {
  return flags.flatMap(({ words }) => words);
}

function distinct(flags: readonly CompilerArgument[]): CompilerArgument[] {
  // Where options contradict each other the last wins, and among folders the first.
  const keyOf = ({ words }: CompilerArgument): string => words.join('\0');
  const places = new Map<string, number>();
  flags.forEach((flag, index) => {
    if (!places.has(keyOf(flag)) || /^-(O|std=|D|U|f(?!sycl))/.test(flag.words[0])) places.set(keyOf(flag), index);
  });
  return flags.filter((flag, index) => places.get(keyOf(flag)) === index || flag.words[0] === '-Xlinker');
}

function usableFlags(flags: readonly string[], remarks: Set<string>): CompilerArgument[] {
  return distinct(readArguments(flags)).filter((flag) => {
    const problem = problemOf(flag);
    if (problem !== undefined) remarks.add(`${flag.words.join(' ')} is left out: ${problem}`);
    return problem === undefined && !isBookkeeping(flag) && flag.words[0] !== '-fsycl';
  });
}

/** Why an argument from another machine cannot be used here. */
export function problemOf(flag: CompilerArgument): string | undefined {
  if (isBookkeeping(flag)) return undefined;
  if (flag.words.some((word) => /[\r\n]/.test(word))) return 'it holds a line break';
  if (!flag.isOption && !/\.[ao]$/.test(flag.words[0])) return 'it is neither an option nor an object';
  const path = flag.isOption ? valueOf(flag, ...INCLUDE_OPTIONS, '-include', '-L') : flag.words[0];
  return flag.problem ?? (/^(\/|~|\$|[A-Za-z]:[/\\])/.test(path ?? '') ? 'it is outside the project' : undefined);
}
