/** The lines of a pasted issue, without the Markdown, HTML and terminal colours around them. */
import { withoutColours } from '../../source/terminal.ts';

export interface Line {
  /** Counted from 1, as pasted. */
  readonly number: number;
  readonly text: string;
  /** The fenced block that it is in. */
  readonly fence?: Fence;
}

export interface Fence {
  /** What follows the opening marks: a language, and perhaps a file's name. */
  readonly info: string;
}

const LOG_TIME = /^\[?\d{4}-\d\d-\d\dT[\d:.]{8,16}Z\]? /;
const OPENING = /^(?<margin>(?: {0,3}>){0,8} {0,12})(?:[-*] |\d\. )?(?<marks>`{3,}|~{3,})(?<info>[^`]*)$/;
/** A fence that starts after some words, which GitHub would not show as one, though its writer meant it. */
const LATE_OPENING = /^(?<before>[^`]{1,400}[^`])(?<marks>```)(?<info>[\w+]*)$/;
const LANGUAGE = /^[\w+#-]*(?::\S+| +\S*(?:title|file)\S*=.*| +\S+\.\w+)?$/;
const ENTITIES: Partial<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ', '#39': "'" };

interface Open extends Fence {
  readonly marks: string;
  readonly margin: string;
}

export function readLines(pasted: string): Line[] {
  const lines: Line[] = [];
  let fence: Open | undefined;
  const clean = withoutColours(pasted).replaceAll('\u00a0', ' ');
  for (const [index, raw] of clean.split(/\r\n?|\n/).entries()) {
    const add = (text: string): void => void lines.push({ number: index + 1, text: text.replace(LOG_TIME, ''), fence });
    if (fence) {
      const text = withoutMargin(raw, fence.margin);
      const rest = beforeClosing(text, fence.marks);
      if (rest !== '') add(fence.marks === '<pre>' ? withoutHtml(rest ?? text) : (rest ?? text));
      if (rest !== undefined) fence = undefined;
      continue;
    }
    const opening: Partial<Record<string, string>> | undefined = (
      OPENING.exec(raw.trimEnd()) ?? LATE_OPENING.exec(raw.trimEnd())
    )?.groups;
    if (opening?.marks !== undefined) {
      const { before, marks, margin = '', info = '' } = opening;
      if (before !== undefined) add(before);
      fence = { marks, margin, info: info.trim() };
      if (!LANGUAGE.test(fence.info.slice(0, 300))) add(info);
    } else if (/^\s*<pre[ >]/.test(raw) && !raw.includes('</pre>')) {
      fence = { marks: '<pre>', margin: '', info: '' };
      if (withoutHtml(raw).trim() !== '') add(withoutHtml(raw));
    } else add(withoutTags(raw.replace(/^(?: {0,3}>){1,8}(?: |$)/, '')));
  }
  return lines;
}

export function spanOf({ firstLine, lastLine }: { firstLine: number; lastLine: number }): string {
  return firstLine === lastLine ? `line ${firstLine}` : `lines ${firstLine}–${lastLine}`;
}

function withoutMargin(text: string, margin: string): string {
  let length = 0;
  while (length < margin.length && text[length] === margin[length]) length++;
  return text.slice(length);
}

/** Undefined unless the line ends the block. People also put the marks right after their last line. */
function beforeClosing(text: string, marks: string): string | undefined {
  if (marks === '<pre>') return text.includes('</pre>') ? text.slice(0, text.indexOf('</pre>')) : undefined;
  const trimmed = text.trim();
  if (trimmed.startsWith(marks) && trimmed === (marks[0] ?? '').repeat(trimmed.length)) return '';
  return marks === '```' && /[^`]```$/.test(trimmed) ? text.trimEnd().slice(0, -3) : undefined;
}

function withoutTags(text: string): string {
  return text.replace(/<\/?(details|summary|pre|code|br)(?: [^<>]{0,80})?>/g, '');
}

function withoutHtml(text: string): string {
  return withoutTags(text).replace(/&(#?\w{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
