/** A compiler's arguments, as the driver divides them. */
import { findCompiler, programName } from '../driver/command/compilers.ts';
import { Draft } from '../driver/command/draft.ts';
import { Messages } from '../driver/command/messages.ts';
import { readOption } from '../driver/command/parse.ts';
import type { ScriptCommand } from '../driver/script/script.ts';

export interface CompilerArgument {
  /** An input file, or an option with its separate value. */
  readonly words: readonly [string, ...string[]];
  readonly isOption: boolean;
  /** Why the driver would refuse the option. */
  readonly problem?: string;
}

export function readArguments(args: readonly string[]): CompilerArgument[] {
  const found: CompilerArgument[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    const isOption = word.startsWith('-');
    const draft = new Draft();
    // These are a build system's flags, and no slips of the finger.
    draft.suggestionsLeft = 0;
    const following = args.slice(index + 1, index + 2);
    const unread = [...following];
    if (isOption) readOption(draft, word, unread);
    const value = following.slice(unread.length);
    const problem = draft.messages.diagnostics.find(({ severity }) => severity === 'error')?.message;
    found.push({ words: [word, ...value], isOption, problem });
    index += value.length;
  }
  return found;
}

/** What follows the compiler's name, as DPC++'s driver would be given it. */
export function driverWords({ words, variables }: Pick<ScriptCommand, 'words' | 'variables'>): readonly string[] {
  const [first = '', ...args] = words;
  const messages = new Messages('command-line');
  const call = { program: programName(first), args, variables: new Map(Object.entries(variables)), messages };
  return findCompiler(first)?.translate(call) ?? words;
}

export function isAcceptedOption(words: readonly string[]): boolean {
  return readArguments(words).every(({ isOption, problem }) => isOption && problem === undefined);
}

/** The value of `-Ifolder` or `-I folder`, for one of these options. */
export function valueOf({ words: [word, separate] }: CompilerArgument, ...options: string[]): string | undefined {
  const option = options.find((name) => word.startsWith(name));
  return option === undefined ? undefined : (separate ?? word.slice(option.length));
}

export const INCLUDE_OPTIONS = ['-I', '-isystem', '-iquote', '-idirafter'];

/** Options that only make sense on the machine or in the build system that they came from. */
export function isBookkeeping({ words: [word] }: CompilerArgument): boolean {
  return /^(-M(M?D|P|[FTQ].*)|-f(color-)?diagnostics.*|--driver-mode=.*|-rdynamic|-Wl,-(rpath|-dependency-file).*)$/.test(
    word,
  );
}
