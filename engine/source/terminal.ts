/** What a terminal leaves in the text that is copied from it. */

/** Colours, and the marks of no width that web pages add. */
const INVISIBLE = new RegExp(String.raw`\x1b\[[\d;]{0,20}[A-Za-z]|[\u200b\u2060\ufeff]`, 'g');

export function withoutColours(text: string): string {
  return text.replace(INVISIBLE, '');
}

/** Whether a line of this length may well have filled a terminal's. */
export function isTerminalWidth(length: number): boolean {
  return length >= 40 && (length % 20 === 0 || length === 132);
}
