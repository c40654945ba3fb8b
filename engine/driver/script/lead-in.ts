/** What stands before a command and is no prompt of a known form: a custom one, a log's time, a bullet or a few words. */
import { findCompiler } from '../command/compilers.ts';
import { isFlag, isInputFile, startsCommand } from './classify.ts';

const LONGEST = 200;
const PROMPT_SIGN = /[$#%❯✗λ»!]\s*$|\S>\s*$/;
/** Notebooks join their `!` to the command. */
const WORD = /[^\s`!]+/g;

/** A prompt becomes `$`, and anything else before a compiler's command goes. */
export function withoutLeadIn(line: string): string {
  if (startsCommand(line) || /^\s*#/.test(line)) return line;
  const words = [...line.slice(0, LONGEST).matchAll(WORD)];
  for (const [position, { 0: word, index }] of words.entries()) {
    const [before, rest] = [line.slice(0, index), line.slice(index)];
    if (PROMPT_SIGN.test(before) && startsCommand(rest)) return `$ ${rest}`;
    const next = words[position + 1]?.[0] ?? '';
    if (findCompiler(word) && (isFlag(next) || isInputFile(next))) return rest.replace(/`.*/, '');
  }
  return line;
}
