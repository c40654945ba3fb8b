/** From pasted text to the lines that a shell would have read. */
import { withoutPrompt } from '../split-command.ts';

export interface Line {
  /** Without its prompt, and with its continuation lines. */
  readonly text: string;
  readonly number: number;
  readonly lastNumber: number;
  readonly hasPrompt: boolean;
}

/** Colours from a terminal, and the marks of no width that web pages leave in copied text. */
const INVISIBLE = new RegExp(String.raw`\x1b\[[\d;]*[A-Za-z]|[\u200b\u2060\ufeff]`, 'g');
const FENCE = /^\s*(> )?(```|~~~)[\w-]*\s*$/;
const INLINE_CODE = /^\s*(`+)([^`]+)\1\s*$/;
const NINJA_COUNT = /^\[\d+\/\d+\] /;
const CONTINUED = /(\\|&&|\|\|)$/;

/** With `hashIsPrompt`, a leading `# ` is the root user's prompt, and starts no comment. */
export function readLines(text: string, hashIsPrompt: boolean): Line[] {
  const lines: Line[] = [];
  let isContinued = false;
  for (const [index, raw] of text
    .replace(INVISIBLE, '')
    .split(/\r\n?|\n/)
    .entries()) {
    if (FENCE.test(raw) || raw.trim() === '') continue;
    const typed = raw.replace(INLINE_CODE, '$2').replace(NINJA_COUNT, '').trimEnd();
    const previous = isContinued ? lines.pop() : undefined;
    if (previous) {
      lines.push({ ...previous, text: `${previous.text}\n${typed.replace(/^> /, '')}`, lastNumber: index + 1 });
    } else {
      const rest = withoutPrompt(hashIsPrompt ? typed.replace(/^\s*# /, '$ ') : typed);
      if (/^\s*#/.test(rest)) continue;
      lines.push({ text: rest.trim(), number: index + 1, lastNumber: index + 1, hasPrompt: rest !== typed });
    }
    isContinued = CONTINUED.test(typed);
  }
  return lines;
}
