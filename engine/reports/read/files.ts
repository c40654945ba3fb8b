/** The files in an issue, and what they are called. */
import { withoutPrompt } from '../../driver/split-command.ts';
import { hasMain } from '../../project-files/source-facts.ts';
import { fileNameProblem } from '../../project/project.ts';
import { isCodeName, isSourceName } from '../../source/file-kinds.ts';
import { fileNameOf, tidyPath } from '../../toolchain/files.ts';
import { endOfCMake, endOfCpp, isPrompted, nameInComment, startOfComments } from './code-runs.ts';
import type { Line } from './lines.ts';

export interface FoundFile {
  /** Absent when the issue gives none. */
  readonly name?: string;
  readonly text: string;
  readonly firstLine: number;
  readonly lastLine: number;
  /** What named it. */
  readonly namedBy?: 'cat' | 'a comment' | 'its fence' | 'the line above it' | 'its content';
}

export const MOST_FILES = 200;

const CAT =
  /^(?:cat|type|more|less|bat) +(?:-n +)?(?:(?<shown>[^\s<>|]+|"[^"]+"|'[^']+')|(?=.*<<-? *['"]?(?<ending>\w+)).*?> *(?<written>[^\s<>]+).*)$/;
const FILE_NAME = /(?<![\w./+-])[\w./+-]{1,200}\.(?:[ch]pp|cc|[ch]xx|hh|inc|[ch])(?![\w+]|\.\w)/g;
/** A heading that is a name and nothing else, which may then be any name. */
const NAME_HEADING = /^(?:#+ +)?\*{0,2}(`+) ?(.+?) ?\1\*{0,2}:?$/;
const CPP_FENCE = /^(c\+\+|cpp|cxx|cc|hpp|sycl|c)\b(?!#)|^c\+\+/i;

/** Also gives the lines that are in no file. */
export function findFiles(lines: readonly Line[]): { files: FoundFile[]; rest: Line[] } {
  const files: FoundFile[] = [];
  const rest: Line[] = [];
  let floor = 0;
  for (let index = 0, line = lines[0]; line; line = lines[index]) {
    const found =
      files.length < MOST_FILES
        ? (shownFile(lines, index) ?? fencedFile(lines, index) ?? bareFile(lines, index, floor))
        : undefined;
    if (!found) {
      rest.push(line);
      index++;
      continue;
    }
    const { start, end, ...naming } = found;
    rest.length -= Math.max(index - start, 0);
    const own = lines.slice(start, end);
    const text = textOf(own);
    const name = naming.name === undefined ? undefined : projectName(naming.name);
    // An unnamed scrap that could not be compiled only shows what its writer means.
    const isWhole = name !== undefined || hasMain(text) || /^[ \t]*#\s*(include|pragma once|ifndef)/m.test(text);
    if (isWhole && !files.some((other) => other.text === text && (name === undefined || other.name === name))) {
      const place = { firstLine: own[0]?.number ?? line.number, lastLine: own.at(-1)?.number ?? line.number };
      files.push({ text, ...place, ...(name !== undefined && { name, namedBy: naming.namedBy }) });
    }
    index = floor = Math.max(end, index + 1);
  }
  return { files, rest };
}

interface Stretch extends Pick<FoundFile, 'name' | 'namedBy'> {
  readonly start: number;
  readonly end: number;
}

/** `$ cat a.cpp`, or a here-document that writes one. */
function shownFile(lines: readonly Line[], index: number): Stretch | undefined {
  const line = lines[index];
  const call: Partial<Record<string, string>> | undefined =
    line && CAT.exec(withoutPrompt(line.text.slice(0, 300)).trim())?.groups;
  const name = (call?.shown ?? call?.written)?.replace(/^["']|["']$/g, '');
  if (!line || name === undefined || /^\/(etc|proc|sys)\/|\.(sh|log|out)$|Makefile$/.test(name)) return undefined;
  const isCode = isCodeName(name);
  if (!isCode && call?.ending === undefined && !(isPrompted(line) && line.fence)) return undefined;

  const start = index + 1;
  const limit = indexOf(
    lines,
    start,
    (other) =>
      other.fence !== line.fence ||
      (call?.ending === undefined ? isPrompted(other) : other.text.trim() === call.ending),
  );
  const first = afterComments(lines, start);
  // Without a prompt to end it, the file ends where its code does.
  const endsAtPrompt =
    call?.ending !== undefined || !isCode || (isPrompted(line) && line.fence && lines[limit]?.fence === line.fence);
  const codeEnd = endsAtPrompt ? limit : Math.min(endOfCpp(lines, first), limit);
  const end = codeEnd > first || !line.fence ? codeEnd : limit;
  return end > first ? { start, end, name, namedBy: 'cat' } : undefined;
}

/** A block that is one file from fence to fence: it says that it is C++, or stands under a heading that names a file. */
function fencedFile(lines: readonly Line[], start: number): Stretch | undefined {
  const fence = lines[start]?.fence;
  if (!fence || lines[start - 1]?.fence === fence) return undefined;
  const end = indexOf(lines, start, (line) => line.fence !== fence);
  const own = lines.slice(start, end);
  const heading = NAME_HEADING.exec(lineAbove(lines, start))?.[2];
  const isNamed = heading !== undefined && lineAbove(lines, start).startsWith('#') && !/ -|^-/.test(heading);
  if (isNamed && !own.some(isPrompted)) return { start, end, name: heading, namedBy: 'the line above it' };

  const first = afterComments(lines, start);
  const isOneFile = own.every(
    (line, offset) => !isPrompted(line) && (start + offset <= first || nameInComment(line.text) === undefined),
  );
  const naming = nameOf(lines, start);
  const saysCpp = CPP_FENCE.test(fence.info) || naming.name !== undefined;
  const endsAsCode = /[;}]\s*(\/\/.*)?$|^\s*#\s*endif/.test(
    own.findLast(({ text }) => text.trim() !== '')?.text.slice(-300) ?? '',
  );
  const hasCommand = own.some(({ text }) => /^\S*(clang\+\+|icpx|dpcpp) |: (error|warning):/.test(text.slice(0, 300)));
  return saysCpp && isOneFile && endsAsCode && !hasCommand && !isMention(naming, own)
    ? { start, end, ...naming }
    : undefined;
}

/** "Change this line of a.cpp" names a file above something that is not that file. */
function isMention({ name = '', namedBy }: Pick<Stretch, 'name' | 'namedBy'>, own: readonly Line[]): boolean {
  return (
    namedBy === 'the line above it' &&
    isSourceName(name) &&
    !own.some(({ text }) => /^\s*#\s*include|\)\s*\{|^\s*\{/.test(text.slice(0, 300)))
  );
}

function bareFile(lines: readonly Line[], index: number, floor: number): Stretch | undefined {
  const cppEnd = endOfCpp(lines, index);
  if (cppEnd > index) {
    const start = startOfComments(lines, index, floor);
    return { start, end: cppEnd, ...nameOf(lines, start) };
  }
  const end = endOfCMake(lines, index);
  if (end === index) return undefined;
  const isComplete = lines.slice(index, end).some(({ text }) => /^\s*add_executable/i.test(text));
  return { start: index, end, ...(isComplete && { name: 'CMakeLists.txt', namedBy: 'its content' }) };
}

function nameOf(lines: readonly Line[], start: number): Pick<Stretch, 'name' | 'namedBy'> {
  const first = lines.slice(start, start + 3).find(({ text }) => text.trim() !== '');
  const inComment = nameInComment(first?.text ?? '');
  if (inComment !== undefined) return { name: inComment, namedBy: 'a comment' };
  const inFence = first?.fence?.info.slice(0, 300).match(FILE_NAME)?.[0];
  if (inFence !== undefined) return { name: inFence, namedBy: 'its fence' };

  const above = lineAbove(lines, start);
  const names = new Set(above.replace(/https?:\S+|#\s*include.*/g, '').match(FILE_NAME));
  const quoted = NAME_HEADING.exec(above)?.[2];
  const isCommand = / -[\w-]|:\d+/.test(above);
  const [name] = quoted !== undefined && names.size === 1 ? [quoted] : names;
  return names.size === 1 && !isCommand ? { name, namedBy: 'the line above it' } : {};
}

function lineAbove(lines: readonly Line[], start: number): string {
  const above = lines.slice(Math.max(start - 4, 0), start).findLast(({ text }) => text.trim() !== '');
  return above && (!above.fence || above.fence === lines[start]?.fence) ? above.text.trim().slice(-300) : '';
}

function afterComments(lines: readonly Line[], start: number): number {
  return indexOf(lines, start, ({ text, fence }) => fence !== lines[start]?.fence || !/^\s*(\/[/*]|\*|$)/.test(text));
}

function indexOf(lines: readonly Line[], start: number, isFound: (line: Line) => boolean): number {
  let index = start;
  for (let line = lines[index]; line && !isFound(line); line = lines[index]) index++;
  return index;
}

/** Without the indentation that all its lines share, and without blank lines around it. */
function textOf(lines: readonly Line[]): string {
  const texts = lines.map(({ text }) => text);
  const margin = texts.reduce(
    (least, text) => (text.trim() === '' ? least : Math.min(least, text.search(/\S/))),
    Infinity,
  );
  return `${texts
    .map((text) => text.slice(margin))
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd()}\n`;
}

function projectName(path: string): string | undefined {
  return [tidyPath(path), fileNameOf(path)].find(
    (name) => !name.startsWith('~') && fileNameProblem(name, []) === undefined,
  );
}
