/** Mail programs break a long command at a space, and terminals at any character, both without a backslash. */
import { isTerminalWidth } from '../../source/terminal.ts';
import { findCompiler } from '../command/compilers.ts';
import { shapeOfOption } from '../command/parse.ts';
import { withoutPrompt } from '../split-command.ts';
import { isFlag, isInputFile, startsCommand } from './classify.ts';

/** More than the last two words of any command. */
const TAIL = 600;
const NARROWEST = 40;
const OUTPUT = /\s(error|warning|failed)\b/;

/** The same lines, but where a terminal has cut a command, its first line holds it all and the others are undefined. */
export function mendColumns(lines: readonly string[]): (string | undefined)[] {
  const mended: (string | undefined)[] = [...lines];
  for (let start = 0; start < lines.length;) {
    const pieces = piecesFrom(lines, start);
    if (isCutByColumn(pieces)) mended.fill(undefined, start, start + pieces.length)[start] = pieces.join('');
    start += pieces.length;
  }
  return mended;
}

/** Lines of one width, and the one after them, up to the start of another command. */
function piecesFrom(lines: readonly string[], start: number): string[] {
  const pieces = lines.slice(start, start + 1);
  const width = pieces[0]?.length ?? 0;
  let hasCompiler = false;
  for (let above = pieces[0]; width >= NARROWEST && above?.length === width; above = pieces.at(-1)) {
    const next = lines[start + pieces.length] ?? '';
    hasCompiler ||= namesCompiler(above);
    const isOwn = next.trim() !== '' && next.length <= width && withoutPrompt(next) === next && !OUTPUT.test(next);
    if (!isOwn || /[\\`]$/.test(above) || next.startsWith('```') || (hasCompiler && startsCommand(next))) break;
    pieces.push(next);
  }
  return pieces;
}

function isCutByColumn(pieces: readonly string[]): boolean {
  const [first = '', second = '', third] = pieces;
  if (second === '' || !namesCompiler(first + second)) return false;
  // One full line says little: a program's output may follow its command, and prose may follow anything.
  const isLikely = isTerminalWidth(first.length) && mayBeRest(first, second);
  // Mail may leave lines of one length too, but only with whole words at their ends.
  const isUnlikeMail = (next: string, index: number): boolean => {
    const above = pieces[index] ?? '';
    // The line goes on with an option's quoted value, so its first word is none.
    const endsOption = /^[^\s"-]\S* "/.test(next) && !isInputFile(next.slice(0, next.indexOf(' ')));
    return / "?$/.test(above) || endsOption || jointOfWords(above, next, true) !== ' ';
  };
  return (third !== undefined || isLikely) && pieces.slice(1).some(isUnlikeMail);
}

/** What stood where a command was broken: a space, or nothing. Undefined if `next` is no part of it. */
export function jointBetween(command: string, next: string): ' ' | '' | undefined {
  if (OUTPUT.test(next)) return undefined;
  return next.includes('"') && hasOpenQuote(command) ? ' ' : jointOfWords(command, next, !startsCommand(next));
}

function jointOfWords(above: string, next: string, mayCutWord: boolean): ' ' | '' | undefined {
  const [last, beforeLast] = lastWords(above);
  const [first = ''] = next.trim().split(/\s/, 1);
  if (/^-(.*[,=]|.*=.*-)$/.test(last) && !isFlag(first)) return '';
  if (mayCutWord && shapeOfOption(beforeLast) !== 'needs a value' && areHalves(last, first)) return '';
  const needsValue = shapeOfOption(last) === 'needs a value' || /^"?-device$/.test(last);
  return needsValue || isFlag(first) || isInputFile(first) || first === '&&' ? ' ' : undefined;
}

/** Whether the two make an argument, where one of them is none. */
function areHalves(start: string, end: string): boolean {
  if (!isArgument(start + end)) return false;
  // A macro or a folder may end in anything, and would swallow an unknown flag.
  if (isArgument(start)) return isFlag(end) && !isArgument(end) && !/^-[DILUWl]/.test(start);
  return /^[\w/-][\w./=+-]*$/.test(start) && findCompiler(start) === undefined;
}

/** Whether a line may be the end of a broken word and more arguments, as against a sentence or a program's output. */
export function mayBeRest(command: string, line: string): boolean {
  const [first = '', ...others] = line.trim().split(/\s+/, 8);
  if (/^"\/|:$/.test(first) || others.some((word) => word.endsWith(':')) || OUTPUT.test(line)) return false;
  const isEnd = others.length === 0 && !/&&|;/.test(command);
  return isEnd || [first, ...others].some((word) => isFlag(word) || isInputFile(word) || word === '&&');
}

function hasOpenQuote(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

function lastWords(text: string): [last: string, beforeLast: string] {
  const [last = '', beforeLast = ''] = text.slice(-TAIL).trim().split(/\s+/).reverse();
  return [last, beforeLast];
}

function isArgument(word: string): boolean {
  return word.startsWith('-') ? shapeOfOption(word) !== undefined : isInputFile(word);
}

function namesCompiler(text: string): boolean {
  return text.split(/\s+/, 20).some((word) => findCompiler(word) !== undefined);
}
