import { parseScript } from '../engine/driver/script/parse-script.ts';
import { joinCommandLine } from '../engine/driver/split-command.ts';
import { statusOf } from './disk.ts';

const OPERATORS = ['&&', ';'];
const STARTS_SCRIPT = /^(\$|env|time|export|(llvm-)?ar)$/;

/** The flags as a script, if they are a pasted text in one argument, or more than a compiler's command line. */
export function pastedCommands(flags: readonly string[]): string | undefined {
  const [first = ''] = flags;
  if (statusOf(first)) return undefined;
  if (flags.length === 1) return /\s/.test(first) && parseScript(first).commands.length > 0 ? first : undefined;
  if (!STARTS_SCRIPT.test(first) && !flags.some((flag) => OPERATORS.includes(flag))) return undefined;
  return flags.map((flag) => (flag === '$' || OPERATORS.includes(flag) ? flag : joinCommandLine([flag]))).join(' ');
}
