/** The programs among an issue's files, and the stock ones that can stand in for them. */
import { present } from '../../expect.ts';
import { hasMain } from '../../project-files/source-facts.ts';
import { isHeaderName, isSourceName } from '../../source/file-kinds.ts';
import type { FoundFile } from './files.ts';
import { spanOf } from './lines.ts';

/** The C++ of the stock programs. In a program, each line that holds `part_0` is repeated for every part. */
export interface StockSources {
  readonly sum: string;
  readonly memmove: string;
  /** Defines `part_0`, for each further source that a command names. */
  readonly part: string;
}

export type StockProgram = 'sum' | 'memmove';

export interface FoundProgram {
  readonly title: string;
  /** The one with `main`, if there is one, comes first. */
  readonly files: readonly FoundFile[];
  /** Supplies `main` when no file does. */
  readonly stock: StockProgram;
}

const STOCK_PROGRAMS: readonly FoundProgram[] = [
  { title: 'Stock program: a sum of vectors', files: [], stock: 'sum' },
  { title: 'Stock program: a memmove in a kernel', files: [], stock: 'memmove' },
];

export function isProgramFile({ name, text }: FoundFile): boolean {
  return (name === undefined || isSourceName(name)) && hasMain(text);
}

export function isHeaderFile({ name, text }: FoundFile): boolean {
  return name === undefined ? /^[ \t]*#\s*(pragma once|ifndef \w+\s+#\s*define)/m.test(text) : isHeaderName(name);
}

/** One for each `main`, with the files that have none. */
export function programsOf(files: readonly FoundFile[]): FoundProgram[] {
  const mains = files.filter(isProgramFile);
  const others = files.filter((file) => !mains.includes(file));
  const hasCode = others.some((file) => !isHeaderFile(file) && (file.name === undefined || isSourceName(file.name)));
  const groups =
    mains.length > 0
      ? mains.map((main) => [main, ...nearest(others, main)])
      : hasCode
        ? [nearest(others, others[0])]
        : [];
  return groups.map((group): FoundProgram => {
    const first = present(group[0]);
    const more = group.length > 1 ? ` and ${group.length - 1} more` : '';
    return { title: `${first.name ?? 'The code'} at ${spanOf(first)}${more}`, files: group, stock: 'sum' };
  });
}

/** They keep the files that are not code, such as its CMakeLists.txt. */
export function stockPrograms(files: readonly FoundFile[]): FoundProgram[] {
  const data = files.filter(({ name }) => name !== undefined && !isSourceName(name) && !isHeaderName(name));
  return STOCK_PROGRAMS.map((program) => ({ ...program, files: nearest(data, data[0]) }));
}

/** Of several versions of one file, that which stands nearest to the program. */
function nearest(files: readonly FoundFile[], main: FoundFile | undefined): FoundFile[] {
  const distance = ({ firstLine }: FoundFile): number => Math.abs(firstLine - (main?.firstLine ?? 0));
  return files.filter(
    (file) =>
      file.name === undefined || !files.some((other) => other.name === file.name && distance(other) < distance(file)),
  );
}

/** Where each of its files was found, and how it got its name. */
export function describeProgram({ files }: FoundProgram): string[] {
  const places = files.slice(0, 6).map(({ name, namedBy = '', ...lines }) => {
    if (name === undefined) return `The code at ${spanOf(lines)} has no name, so it takes one that suits the commands.`;
    return `The code at ${spanOf(lines)} is named by ${namedBy}.`;
  });
  return files.some(isProgramFile) ? places : [...places, 'No code with a main is used, so a stock program stands in.'];
}
