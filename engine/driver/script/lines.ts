/** From pasted text to the lines that a shell would have read. */
import { withoutColours } from '../../source/terminal.ts';
import { withoutPrompt } from '../split-command.ts';
import { withoutLeadIn } from './lead-in.ts';
import { fromWindowsShell } from './windows-shells.ts';
import { mendColumns } from './wrapped-lines.ts';

export interface Line {
  /** Without its prompt, and with its continuation lines. */
  readonly text: string;
  readonly number: number;
  readonly lastNumber: number;
  readonly hasPrompt: boolean;
  /** It has no prompt but `>`, which a shell or a mail program also puts before the rest of a command. */
  readonly mayContinue: boolean;
}

const QUOTATION = /^ {0,3}(>( |(?=>)|$)){1,8}/;
const FENCE = /^\s*(`{3,}|~{3,})([\w-]+( \w+=.*)?)?\s*$/;
/** Chat programs let a fence share the line of a command. */
const JOINED_FENCE = /^\s*```|```$/g;
const INLINE_CODE = /^\s*(`+)([^`]+)\1\s*$/;
const NINJA_COUNT = /^\[\d+\/\d+\] /;
/** Windows's two shells have these in place of a backslash. */
const WINDOWS_CONTINUATION = / [\^`]$/;
const CMD_CONTINUATION_PROMPT = /^More\? /;
const CONTINUED = /(\\|&&|\|\|)$/;

/** Each gives a line with a prompt that `withoutPrompt` knows, or with none. The first that finds a build is right. */
export const READINGS: readonly ((line: string) => string)[] = [
  (line) => line,
  // The root user's prompt, and no comment.
  (line) => line.replace(/^\s*# /, '$ '),
  withoutLeadIn,
];

export function readLines(text: string, reading: (line: string) => string): Line[] {
  const all = withoutColours(text).split(/\r\n?|\n/);
  const isQuotation = all.every((line) => line.trim() === '' || QUOTATION.test(line));
  const lines: Line[] = [];
  let isContinued = false;
  for (const [index, pasted] of mendColumns(all.map((raw) => raw.replace(QUOTATION, ''))).entries()) {
    const last = lines.at(-1);
    if (pasted === undefined && last?.lastNumber === index)
      lines[lines.length - 1] = { ...last, lastNumber: index + 1 };
    if (pasted === undefined || FENCE.test(pasted) || pasted.trim() === '') continue;
    const typed = pasted
      .replace(INLINE_CODE, '$2')
      .replace(NINJA_COUNT, '')
      .trimEnd()
      .replace(JOINED_FENCE, '')
      .replace(WINDOWS_CONTINUATION, ' \\');
    const previous = isContinued ? lines.pop() : undefined;
    if (previous) {
      const rest = fromWindowsShell(typed.replace(CMD_CONTINUATION_PROMPT, ''));
      lines.push({ ...previous, lastNumber: index + 1, text: `${previous.text}\n${rest}` });
    } else {
      const read = reading(typed);
      const rest = withoutPrompt(read);
      if (/^\s*#/.test(rest)) continue;
      // A lone `>` is a prompt too, unless the whole text is a quotation.
      const hasPrompt = rest !== read || (!isQuotation && QUOTATION.test(all[index] ?? ''));
      lines.push({
        text: fromWindowsShell(rest.trim()),
        number: index + 1,
        lastNumber: index + 1,
        hasPrompt,
        mayContinue: rest === read,
      });
    }
    isContinued = CONTINUED.test(typed);
  }
  return lines;
}
