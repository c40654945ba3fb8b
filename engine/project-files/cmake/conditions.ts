/** The conditions of `if` and `while`. */
import { type Configuration, isFalse, NotUnderstood } from './configuration.ts';
import type { Word } from './expand.ts';
import { NESTING_LIMIT } from './syntax.ts';

const COMPARISON = /^(STR|VERSION_|)(EQUAL|LESS|GREATER|LESS_EQUAL|GREATER_EQUAL)$/;

type Test = (configuration: Configuration, word: string) => boolean;

const TESTS = new Map<string, Test>([
  ['DEFINED', isDefined],
  ['TARGET', ({ targets }, name) => targets.has(name)],
  ['POLICY', () => true],
  ['COMMAND', ({ definitions }, name) => definitions.has(name.toLowerCase()) || /^target_/i.test(name)],
  ['IS_ABSOLUTE', (_, path) => path.startsWith('/')],
  ['IS_DIRECTORY', (state, path) => state.isDirectory(state.resolve(path))],
  ['EXISTS', (state, path) => state.files.has(state.resolve(path)) || state.isDirectory(state.resolve(path))],
]);

export function holds(configuration: Configuration, words: readonly Word[]): boolean {
  let position = 0;
  const refuse = (): Error => new NotUnderstood(`the condition '${words.map(({ text }) => text).join(' ')}'`);
  const keyword = (): string => (words[position]?.isQuoted === false ? (words[position]?.text ?? '') : '');
  const accept = (text: string): boolean => keyword() === text && ++position > 0;
  const next = (): Word => {
    const word = words[position++];
    if (!word) throw refuse();
    return word;
  };
  const valueOf = ({ text, isQuoted }: Word): string => (isQuoted ? text : (configuration.get(text) ?? text));

  // AND and OR have one precedence, and group from the left.
  const chain = (depth: number): boolean => {
    let value = term(depth);
    for (;;) {
      if (accept('AND')) value = term(depth) && value;
      else if (accept('OR')) value = term(depth) || value;
      else return value;
    }
  };

  const term = (depth: number): boolean => {
    if (depth > NESTING_LIMIT) throw refuse();
    // An unset variable that was expanded leaves nothing behind.
    if (position === words.length || keyword() === ')') return false;
    if (accept('NOT')) return !term(depth + 1);
    if (accept('(')) {
      const value = chain(depth + 1);
      if (!accept(')')) throw refuse();
      return value;
    }
    if (accept('MATCHES')) return next().text === '';
    const test = TESTS.get(keyword());
    const left = next();
    if (test) return position < words.length && test(configuration, next().text);
    if (accept('MATCHES')) return configuration.match(next().text, valueOf(left)) !== undefined;
    if (accept('IN_LIST')) return configuration.list(next().text).includes(valueOf(left));
    if (!COMPARISON.test(keyword())) return isTrue(configuration, left);
    return compare(next().text, valueOf(left), valueOf(next())) === true;
  };

  const value = chain(0);
  if (position < words.length) throw refuse();
  return value;
}

/** Undefined when `operator` is no comparison. */
export function compare(operator: string, left: string, right: string): boolean | undefined {
  const [, kind, relation] = COMPARISON.exec(operator) ?? [];
  if (relation === undefined) return undefined;
  const order = orderOf(kind, left, right);
  if (order === 0) return relation.endsWith('EQUAL');
  return (order < 0 && relation.startsWith('LESS')) || (order > 0 && relation.startsWith('GREATER'));
}

function orderOf(kind: string | undefined, left: string, right: string): number {
  if (kind === 'STR') return left === right ? 0 : left < right ? -1 : 1;
  if (kind === '') return parseFloat(left) - parseFloat(right);
  const part = (version: string, index: number): number => parseInt(version.split('.')[index] ?? '') || 0;
  return [0, 1, 2, 3].map((index) => part(left, index) - part(right, index)).find(Boolean) ?? 0;
}

function isTrue(configuration: Configuration, { text, isQuoted }: Word): boolean {
  if (/^(ON|YES|TRUE|Y)$/i.test(text) || Number(text)) return true;
  return !isQuoted && !isFalse(text) && !isFalse(configuration.get(text) ?? '');
}

function isDefined(configuration: Configuration, name: string): boolean {
  const [, table, key = ''] = /^(ENV|CACHE)\{(.*)\}$/.exec(name) ?? [];
  if (table === undefined) return configuration.get(name) !== undefined;
  return (table === 'ENV' ? configuration.environment : configuration.cache).has(key);
}
