/** A Markdown parser takes quadratic time on some texts, and a stranger's notes must not freeze the tab. */

interface Limit {
  readonly what: string;
  readonly most: number;
  measure(markdown: string): number;
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);
const mostInALine = (pattern: RegExp) => (text: string) =>
  Math.max(...linesOf(text).map((line) => count(line, pattern)));

/** In this order, since each keeps the later ones cheap to measure. */
export const NOTES_LIMITS: readonly Limit[] = [
  { what: 'characters', most: 40_000, measure: (text) => text.length },
  { what: 'lines', most: 1000, measure: (text) => linesOf(text).length },
  { what: 'marks of emphasis or links', most: 2000, measure: (text) => count(text, /[*_~[\]]/g) },
  { what: 'table columns', most: 40, measure: mostInALine(/\|/g) },
  { what: 'levels of nesting', most: 16, measure: mostInALine(/[ \t]*(>|[-+*][ \t]|\d{1,9}[.)][ \t])/gy) },
];

export function whyNotFormatted(markdown: string): string | undefined {
  const passed = NOTES_LIMITS.find((limit) => limit.measure(markdown) > limit.most);
  return passed && `they have more than ${passed.most.toLocaleString('en')} ${passed.what}`;
}
