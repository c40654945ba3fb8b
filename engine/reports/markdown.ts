/** Markdown that holds any text as text. */

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Its fence is longer than any that the text holds. */
export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(longestRun(text) + 1, 3));
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function inlineCode(text: string): string {
  const line = text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ');
  const marks = '`'.repeat(longestRun(line) + 1);
  return /^[` ]|[` ]$|^$/.test(line) ? `${marks} ${line} ${marks}` : marks + line + marks;
}

export interface Excerpt {
  readonly text: string;
  readonly cutCharacters: number;
}

/** The start and the end of a text, such that their code block takes at most about `room` characters. */
export function excerpt(text: string, room: number): Excerpt {
  if (codeBlock(text, '').length <= room) return { text, cutCharacters: 0 };
  // A long run of backticks costs its length again in each fence.
  const kept = Math.max(Math.floor(room / (longestRun(text) > 10 ? 6 : 2)) - 50, 0);
  const head = text.slice(0, kept);
  const tail = text.slice(text.length - kept);
  const start = head.slice(0, head.lastIndexOf('\n') + 1 || kept).toWellFormed();
  const end = tail.slice(tail.indexOf('\n') + 1).toWellFormed();
  const cutCharacters = text.length - start.length - end.length;
  return {
    text: `${start.replace(/(?<=[^\n])$/, '\n')}[... ${cutCharacters} characters cut ...]\n${end}`,
    cutCharacters,
  };
}
