/** From pasted text to the lines that a shell would have read. */
import { withoutColours } from '../../source/terminal.ts';
import { withoutPrompt } from '../split-command.ts';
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
const FENCE = /^\s*(```|~~~)[\w-]*\s*$/;
const INLINE_CODE = /^\s*(`+)([^`]+)\1\s*$/;
const NINJA_COUNT = /^\[\d+\/\d+\] /;
/** Windows's two shells have these in place of a backslash. */
const WINDOWS_CONTINUATION = / [\^`]$/;
const CONTINUED = /(\\|&&|\|\|)$/;

/** With `hashIsPrompt`, a leading `# ` is the root user's prompt, and starts no comment. */
export function readLines(text: string, hashIsPrompt: boolean): Line[] {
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
      .replace(WINDOWS_CONTINUATION, ' \\');
    const previous = isContinued ? lines.pop() : undefined;
    if (previous) lines.push({ ...previous, lastNumber: index + 1, text: `${previous.text}\n${typed}` });
    else {
      const rest = withoutPrompt(hashIsPrompt ? typed.replace(/^\s*# /, '$ ') : typed);
      if (/^\s*#/.test(rest)) continue;
      // A lone `>` is a prompt too, unless the whole text is a quotation.
      const hasPrompt = rest !== typed || (!isQuotation && QUOTATION.test(all[index] ?? ''));
      lines.push({
        text: rest.trim(),
        number: index + 1,
        lastNumber: index + 1,
        hasPrompt,
        mayContinue: rest === typed,
      });
    }
    isContinued = CONTINUED.test(typed);
  }
  return lines;
}
