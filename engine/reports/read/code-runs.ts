/** Finds where a stretch of C++ or CMake starts and ends, among prose and terminal output. */
import { withoutPrompt } from '../../driver/split-command.ts';
import type { Line } from './lines.ts';

/** No test of a line's look needs more of it, and patterns stay quick. */
const SEEN = 300;

const CPP_START =
  /^\s*(#\s*(include\s*[<"]|pragma |define \w|ifn?def \w+\s*$)|using namespace [\w:]+;|namespace \w+ *[{=]|template *<|SYCL_EXTERNAL |(extern|typedef|using|constexpr) .*;\s*$|(class|struct) \w+ *[{;]|(int|void|auto|float|double|bool|static|inline) [\w:<>*& ]+\([^()]*\) *(\{.*)?$)/;
const DIRECTIVE = /^\s*#\s*(include|pragma|define|undef|if|ifn?def|elif|else|endif|error)\b/;
const CPP_LINE = /[;{}]\s*(\/[/*].*)?$|^\s*(\/[/*]|template\b|\[\[)/;
/** Such as a return type on a line of its own, or half a list of parameters. */
const CPP_FRAGMENT = /^\s*([\w:<>*&]+ +){0,4}[\w:<>*&~]+(\(.*|\s*=)?\s*$/;
const CMAKE_START = /^\s*(cmake_minimum_required|add_executable|find_package|project|set) ?\(\s*[\w$]/i;
const CMAKE_LINE = /^\s*(#(?!#|\s*include\b)|\w+ ?\()/;
const DIAGNOSTIC = /:\d+(:\d+)?: (fatal )?(error|warning|note):/;
const COMMAND =
  /^\s*(\w+=\S+ )*(\S*\/)?(clang\+\+|clang|icp?x|dpcpp|acpp|g\+\+|sycl-ls|clinfo)( [-\w./]|$)|^\s*(\w+=\S+ )*\.\/\w/;

export function isPrompted({ text }: Line): boolean {
  const start = text.slice(0, SEEN);
  return !/^\s*[+>%]/.test(start) && withoutPrompt(start) !== start;
}

/** The index after the last line of the C++ that starts at `start`, or `start` if none does. */
export function endOfCpp(lines: readonly Line[], start: number): number {
  const look = (index: number): string => lines[index]?.text.slice(0, SEEN) ?? '';
  // A compiler quotes source lines between its message and a caret.
  const isQuoted = DIAGNOSTIC.test(look(start - 1)) || /^[\s~]*\^[\s~]*$/.test(look(start + 1));
  const isAnnounced = nameInComment(look(start - 1)) !== undefined && CPP_LINE.test(look(start));
  if (!(CPP_START.test(look(start)) || isAnnounced) || isQuoted) return start;

  const fence = lines[start]?.fence;
  const nesting = new Nesting();
  let end = start;
  for (let index = start, line = lines[index]; line && line.fence === fence; line = lines[++index]) {
    const text = look(index);
    if (text.trim() === '') continue;
    const isTerminal = isPrompted(line) || COMMAND.test(text) || DIAGNOSTIC.test(text);
    if (isTerminal && !nesting.isInComment && !/^\s*\/[/*]|;\s*$/.test(text)) break;
    const isCode =
      nesting.isOpen ||
      index === start ||
      DIRECTIVE.test(text) ||
      CPP_LINE.test(line.text.slice(-SEEN)) ||
      CPP_LINE.test(text);
    const leadsOn = CPP_FRAGMENT.test(text) && (text.includes('(') || /[({]/.test(look(index + 1)));
    // Inside a fence, only what trails the code is dropped.
    if (!isCode && !leadsOn && (!fence || namesNextFile(text))) break;
    if (isCode || leadsOn) nesting.read(line.text);
    if (isCode) end = index + 1;
    if (!nesting.isOpen && isCode && startsNextFile(lines, index + 1)) break;
  }
  return end;
}

/** The comments above the code belong to it. */
export function startOfComments(lines: readonly Line[], start: number, floor: number): number {
  let first = start;
  for (let index = start - 1, isInBlock = false; index >= floor; index--) {
    const line = lines[index];
    if (!line || line.fence !== lines[start]?.fence) break;
    const text = line.text.trim();
    isInBlock = (isInBlock || text.endsWith('*/')) && !text.startsWith('/*');
    if (text.startsWith('//') || text.startsWith('/*')) first = index;
    else if (text !== '' && !isInBlock) break;
  }
  return first;
}

export function endOfCMake(lines: readonly Line[], start: number): number {
  if (!CMAKE_START.test(lines[start]?.text.slice(0, SEEN) ?? '')) return start;
  const fence = lines[start]?.fence;
  let end = start;
  for (let index = start, depth = 0, line = lines[index]; line && line.fence === fence; line = lines[++index]) {
    const text = line.text.replace(/"[^"]*"|#.*/g, '');
    if (depth <= 0 && line.text.trim() !== '' && !CMAKE_LINE.test(line.text.slice(0, SEEN))) break;
    depth += text.split('(').length - text.split(')').length;
    if (text.trim() !== '') end = index + 1;
  }
  return end;
}

/** `// a.hpp`, `// file: a.cpp` or `//==--- a.cpp - a test ---==//`. */
export function nameInComment(text: string): string | undefined {
  return /^\s*\/[/*][-=*/\s]*(?:file(?:name)?:? +)?([\w./+-]+\.(?:[ch]pp|cc|[ch]xx|[ch]))(?:[-=*/:\s]*$| +-)/i.exec(
    text.slice(0, SEEN),
  )?.[1];
}

function namesNextFile(text: string): boolean {
  return /\.([ch]pp|cc|[ch]xx|h)\b/.test(text);
}

function startsNextFile(lines: readonly Line[], from: number): boolean {
  const next = lines.slice(from, from + 4).find(({ text }) => text.trim() !== '');
  return nameInComment(next?.text ?? '') !== undefined;
}

/** Tracks brackets, block comments and continued lines. */
class Nesting {
  isInComment = false;
  private depth = 0;
  private isContinued = false;

  get isOpen(): boolean {
    return this.depth > 0 || this.isInComment || this.isContinued;
  }

  read(text: string): void {
    let quote = '';
    // A quote after a digit separates digits.
    for (const [token] of text.matchAll(/\/[/*]|\*\/|\\.|\d'\w\w|["'{}()]/g)) {
      if (this.isInComment) this.isInComment = token !== '*/';
      else if (quote !== '') quote = token === quote ? '' : quote;
      else if (token === '//') break;
      else if (token === '/*') this.isInComment = true;
      else if (token === '"' || token === "'") quote = token;
      else if (token === '{' || token === '(') this.depth++;
      else if (token === '}' || token === ')') this.depth = Math.max(this.depth - 1, 0);
    }
    this.isContinued = text.endsWith('\\');
  }
}
