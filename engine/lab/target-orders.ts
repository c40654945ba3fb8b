/** The targets that a script names, and the same script with them in another order. */
import { isBuild, parseScript } from '../driver/script/parse-script.ts';

export const MOST_TARGETS = 4;

const FLAG = String.raw`(?:-fsycl-targets|--offload-targets)=`;
const WORD = new RegExp(`^${FLAG}`);
/** The list may be quoted, hold variables, or be wrapped after a comma. */
const TYPED = new RegExp(String.raw`(${FLAG}["'“‘]?)((?:[\w$.{}-]|,(?:[ \t]*\\?\r?\n\s*)?)+)`, 'g');

/** One triple has many spellings, and its first part decides. */
const keyOf = (target: string): string => target.replace(/-.*/, '');

/** As typed in the last command that names any, which is the link. */
export function targetsOf(script: string): string[] {
  const words = parseScript(script)
    .commands.filter(isBuild)
    .flatMap((command) => command.words);
  const names =
    words
      .findLast((word) => WORD.test(word))
      ?.replace(WORD, '')
      .split(',') ?? [];
  const seen = new Set(['']);
  return names.filter((name) => !seen.has(keyOf(name)) && seen.add(keyOf(name)));
}

/** Every list in the script follows `order`, and keeps its own members. The rest of the text stays as it is. */
export function withTargetOrder(script: string, order: readonly string[]): string {
  const keys = order.map(keyOf);
  const rank = (name: string): number => (keys.includes(keyOf(name)) ? keys.indexOf(keyOf(name)) : keys.length);
  return script.replace(TYPED, (_, flag: string, list: string) => {
    const names = list.includes('$') ? order : list.split(/[,\s\\]+/).filter(Boolean);
    return `${flag}${names.toSorted((a, b) => rank(a) - rank(b)).join(',')}`;
  });
}

/** Starts with the order given. */
export function permutations<T>(items: readonly T[]): T[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}
