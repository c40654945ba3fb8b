/** Replaces escapes and variable references in a command's arguments. */
import { type Configuration, splitList } from './configuration.ts';
import type { Argument } from './syntax.ts';

export interface Word {
  readonly text: string;
  /** `if` never takes a quoted word for a keyword or a variable. */
  readonly isQuoted: boolean;
}

const PIECE = /\\[^]|\$(?:ENV|CACHE)?\{|[^\\$}]+|[^]/g;
const ESCAPES: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '', ';': '\\;' };

export function expandArguments(configuration: Configuration, args: readonly Argument[]): Word[] {
  return args.flatMap(({ kind, text }): Word[] => {
    configuration.spend(text.length + 1);
    if (kind === 'bracket') return [{ text, isQuoted: true }];
    const value = expand(configuration, text);
    if (kind === 'quoted') return [{ text: value, isQuoted: true }];
    return splitList(value).map((item) => ({ text: item, isQuoted: false }));
  });
}

function expand(configuration: Configuration, text: string): string {
  const open: { readonly opener: string; readonly before: string }[] = [];
  let value = '';
  for (const [piece] of text.matchAll(PIECE)) {
    const reference = piece === '}' ? open.pop() : undefined;
    if (reference) value = reference.before + (lookUp(configuration, reference.opener, value) ?? '');
    else if (piece.startsWith('\\')) value += ESCAPES[piece.slice(1)] ?? piece.slice(1);
    else if (piece.startsWith('$') && piece.endsWith('{')) {
      open.push({ opener: piece, before: value });
      value = '';
    } else value += piece;
  }
  return open.map(({ before, opener }) => before + opener).join('') + value;
}

function lookUp(configuration: Configuration, opener: string, name: string): string | undefined {
  if (opener === '${') return configuration.get(name);
  const value = (opener === '$ENV{' ? configuration.environment : configuration.cache).get(name);
  configuration.spend(value?.length ?? 0);
  return value;
}
