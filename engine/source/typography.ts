/** Characters that slides, PDFs and word processors put in place of those that a compiler needs. */
import { COMMENT_OR_LITERAL } from './literals.ts';

/** LaTeX and autocorrection make these. */
const OPERATORS: Readonly<Partial<Record<string, string>>> = {
  '∗': '*',
  '×': '*',
  '≤': '<=',
  '≥': '>=',
  '≠': '!=',
  '→': '->',
  '«': '<<',
  '»': '>>',
  ˆ: '^',
  '˜': '~',
  '∼': '~',
  '∣': '|',
};

const LOOKALIKES = [
  { name: 'non-breaking space', pattern: /[\u00a0\u202f]/, plain: () => ' ' },
  { name: 'typographic space', pattern: /[\u2000-\u200a\u205f\u3000]/, plain: () => ' ' },
  { name: 'invisible character', pattern: /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/, plain: () => '' },
  { name: 'curly quote', pattern: /[“”„‟″]/, plain: () => '"' },
  { name: 'curly quote', pattern: /[‘’‚‛′]/, plain: () => "'" },
  { name: 'typographic minus sign', pattern: /[\u2010-\u2013\u2212]/, plain: () => '-' },
  { name: 'long dash character', pattern: /\u2014/, plain: () => '--' },
  {
    name: 'typographic operator',
    pattern: new RegExp(`[${Object.keys(OPERATORS).join('')}]`),
    plain: (found: string) => OPERATORS[found] ?? found,
  },
  { name: 'full-width character', pattern: /[\uff01-\uff5e]/, plain: (found: string) => found.normalize('NFKC') },
  { name: 'ligature', pattern: /[\ufb00-\ufb04\u2026]/, plain: (found: string) => found.normalize('NFKC') },
];

const ANY = LOOKALIKES.map(({ pattern }) => pattern.source).join('|');
/** Only the ends of such a string are wrong: what it holds is the user's to choose. */
const CURLY_STRING = String.raw`[“”„][^“”„"\n]{0,2000}[“”"]|"[^“”„"\n]{0,2000}”`;

export interface Lookalike {
  readonly offset: number;
  readonly name: string;
  readonly plain: string;
}

/** Those in comments and literals are harmless, and so is a byte-order mark. */
export function findLookalikes(text: string): Lookalike[] {
  if (!new RegExp(ANY).test(text)) return [];
  const tokens = text.matchAll(new RegExp(`(?<harmless>^\ufeff|${COMMENT_OR_LITERAL})|${CURLY_STRING}|${ANY}`, 'g'));
  return [...tokens].flatMap(({ 0: token, index, groups }) => {
    const ends = groups?.harmless === undefined ? new Set([index, index + token.length - 1]) : [];
    return [...ends].flatMap((offset) => {
      const found = lookalikeOf(text.charAt(offset));
      return found ? [{ offset, ...found }] : [];
    });
  });
}

export function replaceLookalikes(text: string): string {
  let next = 0;
  const parts = findLookalikes(text).map(({ offset, plain }) => {
    const part = text.slice(next, offset) + plain;
    next = offset + 1;
    return part;
  });
  return parts.join('') + text.slice(next);
}

/** What to tell someone whose code or command has this character, if it is one of these. */
export function lookalikeAdvice(character: string): string | undefined {
  const found = lookalikeOf(character);
  if (!found) return undefined;
  const remedy = found.plain === '' ? 'delete it' : `type ${found.plain.trim() || 'a plain space'} in its place`;
  return `text from slides, PDFs and web pages often has this ${found.name}: ${remedy}`;
}

function lookalikeOf(character: string): Omit<Lookalike, 'offset'> | undefined {
  const kind = LOOKALIKES.find(({ pattern }) => pattern.test(character));
  return kind && { name: kind.name, plain: kind.plain(character) };
}
