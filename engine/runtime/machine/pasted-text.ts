/** Undoes what terminals, mail and issue trackers do to a listing. */
import { isTerminalWidth, withoutColours } from '../../source/terminal.ts';

/** How many lines one entry may have been wrapped over. */
const MOST_PIECES = 8;

const INVISIBLE = /[^\P{C}\n\t]|\uFFFD/gu;
const QUOTATION = /^ {0,3}(?:> ?){1,8}/;
/** Standard error may come between the pieces of an entry. A line that holds a device's tag as well stays. */
const CHATTER = /^\s*(?:<LOADER>|SYCL_(?:PI|UR)_TRACE|\[?(?:warning|error|info|note)\b)(?!.*\[\w+:\w+[\]:])/i;
/** A blank line, a code fence, markup or a shell's prompt: no entry runs on past one. */
const BOUNDARY = /^\s*(?:$|```|~~~|<\/?\w+>|[$#%❯] |[$#%]$|(?:\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ]|PS |[A-Z]:\\)/;

export function cleanLines(text: string): string[] {
  return withoutColours(text)
    .replace(/\r\0?\n?/g, '\n')
    .replace(INVISIBLE, '')
    .replace(/[\p{Z}\t]/gu, ' ')
    .split('\n')
    .map((line) => line.replace(QUOTATION, '').replace(/\\(?=[[\]_#])/g, ''))
    .filter((line) => !CHATTER.test(line));
}

/** The line at `start`, and those after it that might continue it. */
export function piecesFrom(lines: readonly string[], start: number, entry: RegExp): string[] {
  const pieces = lines.slice(start, start + MOST_PIECES);
  const end = pieces.findIndex((line, index) => index > 0 && (entry.test(line) || BOUNDARY.test(line)));
  return end < 0 ? pieces : pieces.slice(0, end);
}

/** Makes one line of each entry's pieces. A terminal breaks lines at one column, even inside a word; mail breaks them at spaces. */
export function unwrap(entries: readonly (readonly string[])[]): string[] {
  const widths = entries.flatMap((pieces) => pieces.slice(0, -1).map(({ length }) => length));
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  // A line whose last column held a space may have lost it.
  const isByColumn = isTerminalWidth(widest)
    ? widths.every((width) => width >= widest - 1)
    : widths.length > 1 && widths.every((width) => width === widest);
  return entries.map((pieces) =>
    pieces
      .map((piece) => (isByColumn && piece.length === widest ? piece : `${piece.replace(/ \\$/, '')} `))
      .join('')
      .replace(/ +/g, ' ')
      .trim(),
  );
}
