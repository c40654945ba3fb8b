/** Command lines of the drivers that imitate Microsoft's `cl`. */
import { joinCommandLine } from '../split-command.ts';
import type { CompilerCall } from './compilers.ts';

/** Each starts with a slash or a dash. An empty replacement drops the flag. */
const REPLACEMENTS: readonly (readonly [RegExp, string])[] = [
  [/^(EH\w+-?|M[DT]d?|Z[i7]|nologo|W[0-4]|GR|TP|bigobj|utf-8|permissive-|Zc:.*|fp:.*)$/, ''],
  [/^c$/, '-c'],
  [/^Od$/, '-O0'],
  [/^O[12x]$/, '-O2'],
  [/^F[eo]:?(.+)$/, '-o$1'],
  [/^Q?std[:=]c\+\+latest$/, '-std=c++23'],
  [/^Q?std[:=](.+)$/, '-std=$1'],
  [/^([DUI].*|o)$/, '-$1'],
  [/^clang:(.+)$/, '$1'],
];

export function translateWindowsFlags({ program, args, messages }: CompilerCall): string[] {
  const forCompiler = args.includes('/link') ? args.slice(0, args.indexOf('/link')) : args;
  const translated = [...(program.startsWith('dpcpp') ? ['-fsycl'] : []), ...forCompiler.flatMap(translateFlag)];
  const source = translated.find((word) => /^[^-].*\.(cpp|cc|cxx|c|obj)$/.test(word));
  if (source !== undefined && !translated.some((word) => word.startsWith('-o'))) {
    translated.push('-o', source.replace(/^.*\//, '').replace(/\.\w+$/, translated.includes('-c') ? '.obj' : '.exe'));
  }
  messages.add(
    'note',
    `syclpad models the driver for Linux, so this ${program} command is translated to: clang++ ${joinCommandLine(translated)}`,
  );
  return translated;
}

function translateFlag(flag: string): string[] {
  const name = flag.slice(1);
  const rule = /^[/-]/.test(flag) ? REPLACEMENTS.find(([pattern]) => pattern.test(name)) : undefined;
  if (!rule) return [flag];
  return rule[1] === '' ? [] : [name.replace(...rule)];
}
