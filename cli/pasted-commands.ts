import { isBuild, parseScript } from '../engine/driver/script/parse-script.ts';
import { joinCommandLine } from '../engine/driver/split-command.ts';
import { statusOf } from './disk.ts';
import { wrongCall } from './status.ts';

const OPERATORS = ['&&', ';'];
const STARTS_SCRIPT = /^(\$|env|time|export|(llvm-)?ar)$/;

/** The flags as a script, if they are a pasted text in one argument, or more than a compiler's command line. */
export function pastedCommands(flags: readonly string[]): string | undefined {
  const [first = ''] = flags;
  if (statusOf(first)) return undefined;
  if (flags.length === 1) return /\s/.test(first) && parseScript(first).commands.length > 0 ? first : undefined;
  if (!STARTS_SCRIPT.test(first) && !flags.some((flag) => OPERATORS.includes(flag))) return undefined;
  return flags
    .map((flag) => (flag === '$' || flag === '<' || OPERATORS.includes(flag) ? flag : joinCommandLine([flag])))
    .join(' ');
}

interface LoneCommand {
  readonly words: readonly string[];
  readonly variables: Readonly<Record<string, string>>;
  readonly programArgs: readonly string[];
}

/** The flags as they are or, if they are a pasted text, its compiler command and how it runs the program. */
export function loneCommand(flags: readonly string[]): LoneCommand {
  const text = pastedCommands(flags);
  if (text === undefined) return { words: flags, variables: {}, programArgs: [] };
  const { commands, diagnostics } = parseScript(text);
  const problem = diagnostics.find(({ severity }) => severity !== 'note');
  if (problem) throw wrongCall(problem.message);
  const [build, ...others] = commands.filter(({ kind }) => kind !== 'run' && kind !== 'other');
  const run = commands.findLast(({ kind }) => kind === 'run');
  if (!build || !isBuild(build) || others.length > 0 || run?.inputFile !== undefined) {
    throw wrongCall(
      "'link' takes one compiler command, and --input in place of '<': share a longer script from the page",
    );
  }
  return { words: build.words, variables: (run ?? build).variables, programArgs: run?.words.slice(1) ?? [] };
}
