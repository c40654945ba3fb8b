/** `$<...>`, which CMake evaluates for each target and language once every file has run. */
import { compare } from './conditions.ts';
import { type Configuration, isFalse, NotUnderstood, splitList, type Target } from './configuration.ts';

export interface Usage {
  readonly state: Configuration;
  readonly target: Target;
  readonly language: 'C' | 'CXX';
}

/** `$<TARGET_OBJECTS:name>` becomes this and the name. No path holds it. */
export const OBJECTS_OF = '\0';

const CONSTANTS = new Map([
  ['ANGLE-R', '>'],
  ['COMMA', ','],
  ['SEMICOLON', '\\;'],
  ['QUOTE', '"'],
]);

/** The items of a list, without those that are not understood. */
export function evaluateList(usage: Usage, items: readonly string[]): string[] {
  return items.flatMap((item) => {
    usage.state.spend(item.length + 1);
    try {
      return item.includes('$<') ? splitList(evaluate(usage, item)) : [item];
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      usage.state.remark(`${error.message} is not understood`, usage.target.location);
      return [];
    }
  });
}

interface Expression {
  readonly before: string;
  /** Its name, and then the arguments that have ended. */
  readonly parts: string[];
}

function evaluate(usage: Usage, text: string): string {
  const open: Expression[] = [];
  let value = '';
  for (const [piece] of text.matchAll(/\$<|[^$>:,]+|[^]/g)) {
    const inner = open.at(-1);
    if (piece === '$<') {
      open.push({ before: value, parts: [] });
      value = '';
    } else if (inner && piece === (inner.parts.length === 0 ? ':' : ',')) {
      inner.parts.push(value);
      value = '';
    } else if (inner && piece === '>') {
      const [name, ...args] = [...inner.parts, value];
      open.pop();
      // What a false condition guards need not be understood.
      const isUnused = open.some(({ parts }) => parts[0] === '0');
      value = inner.before + (isUnused ? '' : apply(usage, name, args));
      usage.state.spend(value.length + open.length);
    } else value += piece;
  }
  if (open.length > 0) throw new NotUnderstood(`the unclosed expression '${text}'`);
  return value;
}

function apply({ state, target, language }: Usage, name: string, args: string[]): string {
  const [first = '', second = '', third = ''] = args;
  const bit = (value: boolean): string => (value ? '1' : '0');
  const oneOf = (actual: string): string =>
    args.length === 0 ? actual : bit(args.some((other) => other.toLowerCase() === actual.toLowerCase()));
  const variable = (key: string): string => target.directory.variables.get(key) ?? state.cache.get(key) ?? '';
  switch (name) {
    case '0':
    case 'INSTALL_INTERFACE':
      return '';
    case '1':
    case 'BUILD_INTERFACE':
    case 'HOST_LINK':
    case 'LINK_ONLY':
      return args.join(',');
    case 'BOOL':
      return bit(!isFalse(first));
    case 'NOT':
      return bit(first !== '1');
    case 'AND':
      return bit(!args.includes('0'));
    case 'OR':
      return bit(args.includes('1'));
    case 'IF':
      return first === '1' ? second : third;
    case 'IN_LIST':
      return bit(splitList(second).includes(first));
    case 'CONFIG':
      return oneOf(variable('CMAKE_BUILD_TYPE'));
    case 'PLATFORM_ID':
      return oneOf(variable('CMAKE_SYSTEM_NAME'));
    case 'C_COMPILER_ID':
    case 'CXX_COMPILER_ID':
    case 'CXX_COMPILER_VERSION':
      return oneOf(variable(`CMAKE_${name}`));
    case 'COMPILE_LANGUAGE':
    case 'LINK_LANGUAGE':
      return oneOf(language);
    case 'COMPILE_LANG_AND_ID':
      return bit(first === language && args.includes(variable('CMAKE_CXX_COMPILER_ID')));
    case 'TARGET_EXISTS':
      return bit(state.targets.has(first));
    case 'TARGET_OBJECTS':
      return OBJECTS_OF + first;
  }
  const comparison = compare(name, first, second);
  const value = comparison === undefined ? CONSTANTS.get(name) : bit(comparison);
  if (value === undefined) throw new NotUnderstood(`the generator expression $<${name}>`);
  return value;
}
