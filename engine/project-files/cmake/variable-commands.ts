/** The commands that work on variables: `set`, `option`, `list`, `string` and their like. */
import { calculate } from './arithmetic.ts';
import { type Builtin, byKeyword, type Configuration, isFalse, NotUnderstood, splitList } from './configuration.ts';
import { splitFlags } from './flags.ts';

export const VARIABLE_COMMANDS: Record<string, Builtin> = {
  set,
  unset: (state, [name = '', where]) => (where === 'CACHE' ? state.cache : state.variables).delete(name),
  option(state, [name = '', help = '', initial = 'OFF']) {
    if (state.variables.has(name)) return;
    const value = state.cache.get(name) ?? initial;
    state.cache.set(name, value);
    state.options.set(name, { name, help, isOn: !isFalse(value) });
  },
  list,
  string,
  math: (state, [, name = '', expression = '']) => state.set(name, calculate(expression)),
  separate_arguments: (state, [name = '', , text]) => state.set(name, splitFlags(text ?? state.get(name) ?? '')),
  cmake_parse_arguments: parseArguments,
};

function set(state: Configuration, [name = '', ...values]: string[]): void {
  const environmentName = /^ENV\{(.*)\}$/.exec(name)?.[1];
  const cacheAt = values.indexOf('CACHE');
  if (environmentName !== undefined) state.environment.set(environmentName, values[0] ?? '');
  else if (values.at(-1) === 'PARENT_SCOPE') state.outerScopes.at(-1)?.set(name, values.slice(0, -1).join(';'));
  else if (cacheAt >= 0) {
    const overwrites = values.at(-1) === 'FORCE' || values[cacheAt + 1] === 'INTERNAL';
    if (overwrites || !state.cache.has(name)) state.cache.set(name, values.slice(0, cacheAt).join(';'));
  } else if (values.length === 0) state.variables.delete(name);
  else state.set(name, values);
}

function list(state: Configuration, [operation = '', name = '', ...rest]: string[]): void {
  const items = state.list(name);
  const [first = '', second = '', third = ''] = rest;
  const given = new Set(rest);
  switch (operation) {
    case 'APPEND':
      return state.set(name, [state.get(name) ?? '', ...rest].filter(Boolean));
    case 'PREPEND':
      return state.set(name, [...rest, ...items]);
    case 'INSERT':
      return state.set(name, [...items.slice(0, Number(first)), ...rest.slice(1), ...items.slice(Number(first))]);
    case 'REMOVE_ITEM':
      return state.set(
        name,
        items.filter((item) => !given.has(item)),
      );
    case 'REMOVE_AT':
      return state.set(
        name,
        items.filter((_, index) => !given.has(`${index}`) && !given.has(`${index - items.length}`)),
      );
    case 'REMOVE_DUPLICATES':
      return state.set(name, [...new Set(items)]);
    case 'REVERSE':
      return state.set(name, items.reverse());
    case 'SORT':
      return state.set(name, rest.includes('DESCENDING') ? items.sort().reverse() : items.sort());
    case 'FILTER':
      return state.set(
        name,
        items.filter((item) => (state.match(third, item) !== undefined) === (first === 'INCLUDE')),
      );
    case 'LENGTH':
      return state.set(first, items.length);
    case 'FIND':
      return state.set(second, items.indexOf(first));
    case 'GET':
      state.spend(rest.length * items.join('').length);
      return state.set(
        rest.at(-1) ?? '',
        rest.slice(0, -1).map((index) => items.at(Number(index)) ?? ''),
      );
    case 'JOIN':
      return state.set(second, join(state, items, first));
    case 'TRANSFORM':
      if (rest.length !== 2 || !/^(PRE|AP)PEND$/.test(first)) break;
      state.spend(items.length * second.length);
      return state.set(
        name,
        items.map((item) => (first === 'APPEND' ? item + second : second + item)),
      );
  }
  throw new NotUnderstood(`list(${operation})`);
}

function string(state: Configuration, [operation = '', ...args]: string[]): void {
  const [first = '', second = '', third = '', fourth = ''] = args;
  const from = (index: number): string => args.slice(index).join('');
  switch (operation === 'REGEX' ? `REGEX ${first}` : operation) {
    case 'APPEND':
      return state.set(first, (state.get(first) ?? '') + from(1));
    case 'PREPEND':
      return state.set(first, from(1) + (state.get(first) ?? ''));
    case 'CONCAT':
      return state.set(first, from(1));
    case 'JOIN':
      return state.set(second, join(state, args.slice(2), first));
    case 'REPLACE':
      return state.set(third, first === '' ? from(3) : join(state, from(3).split(first), second));
    case 'TOLOWER':
      return state.set(second, first.toLowerCase());
    case 'TOUPPER':
      return state.set(second, first.toUpperCase());
    case 'STRIP':
      return state.set(second, first.trim());
    case 'LENGTH':
      return state.set(second, first.length);
    case 'FIND':
      return state.set(third, fourth === 'REVERSE' ? first.lastIndexOf(second) : first.indexOf(second));
    case 'SUBSTRING':
      return state.set(
        fourth,
        first.slice(Number(second), third === '-1' ? undefined : Number(second) + Number(third)),
      );
    case 'REGEX MATCH':
      return state.set(third, state.match(second, from(3)) ?? '');
    case 'REGEX MATCHALL':
      return state.set(
        third,
        Array.from(state.matches(second, from(3)), ({ groups }) => groups[0] ?? ''),
      );
    case 'REGEX REPLACE':
      return state.set(fourth, replaceMatches(state, second, third, from(4)));
  }
  throw new NotUnderstood(`string(${operation})`);
}

/** Pays before it builds, since the result can be far longer than its parts. */
function join(state: Configuration, items: readonly string[], glue: string): string {
  state.spend(items.length * glue.length);
  return items.join(glue);
}

function replaceMatches(state: Configuration, pattern: string, replacement: string, text: string): string {
  let result = '';
  let copied = 0;
  for (const { start, end, groups } of state.matches(pattern, text)) {
    state.spend(replacement.length * (end - start + 1));
    result += text.slice(copied, start) + replacement.replace(/\\(\d)/g, (_, index) => groups[Number(index)] ?? '');
    copied = end;
  }
  return result + text.slice(copied);
}

function parseArguments(state: Configuration, args: string[]): void {
  const readsArgv = args[0] === 'PARSE_ARGV';
  const [prefix = '', switches = '', singles = '', lists = '', ...rest] = readsArgv ? args.slice(2) : args;
  const keywords = splitList([switches, singles, lists].join(';'));
  const sections = byKeyword(readsArgv ? state.list('ARGV').slice(Number(args[1])) : rest, keywords);
  let unparsed = sections.get('') ?? [];
  const store = (keyword: string, values: readonly string[]): void => {
    state.spend(prefix.length + unparsed.length);
    set(state, [`${prefix}_${keyword}`, ...values]);
  };
  for (const keyword of splitList(switches)) {
    store(keyword, [sections.has(keyword) ? 'TRUE' : 'FALSE']);
    unparsed = unparsed.concat(sections.get(keyword) ?? []);
  }
  for (const keyword of splitList(singles)) {
    store(keyword, sections.get(keyword)?.slice(0, 1) ?? []);
    unparsed = unparsed.concat(sections.get(keyword)?.slice(1) ?? []);
  }
  for (const keyword of splitList(lists)) store(keyword, sections.get(keyword) ?? []);
  store('UNPARSED_ARGUMENTS', unparsed);
}
