/**
 * A look at a source and the user's headers before clang runs, to choose how to run it. It ignores `#if`, so it errs
 * towards finding too much, which costs time and changes no result.
 */
import { errorAt } from '../diagnostic.ts';
import { decodeText } from '../formats/bytes.ts';
import { mebibytes } from '../sizes.ts';
import { directoryOf, fileNameOf, resolvePath, type SourceFiles } from '../toolchain/files.ts';
import { BUILD_LIMITS } from '../toolchain/limits.ts';

export interface SourceSurvey {
  readonly includesSycl: boolean;
  /** `NAME=VALUE` for each macro that would change the standard headers, and so the precompiled header. */
  readonly libraryMacros: readonly string[];
  /** True of anything if a macro names a header, since only the preprocessor could find that one. */
  mentions(identifier: string): boolean;
}

const INCLUDE = /^[^\w\n\r\u2028\u2029/*]*#\s*include\s*["<]([^">\n]+)/gm;
const COMPUTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]+[A-Za-z_]/m;
const LIBRARY_MACRO = /^[ \t]*#\s*define\s+(_LIBCPP_\w+)[ \t]*([^\r\n/]*)/gm;

export function surveySource(files: SourceFiles, path: string, flags: readonly string[]): SourceSurvey {
  const searched = ['-I', '-isystem', '-iquote', '-idirafter'].flatMap((flag) => valuesOf(flags, flag));
  const forced = ['-include', '-imacros'].flatMap((flag) => valuesOf(flags, flag));
  const locate = (name: string, from: string): string[] =>
    [from, ...searched].map((folder) => resolvePath(resolvePath(files.workingDirectory, folder), name));

  const texts: string[] = [];
  const included = [...forced];
  const paths = new Set([resolvePath(files.workingDirectory, path), ...forced.flatMap((name) => locate(name, '.'))]);
  for (const next of paths) {
    const bytes = files.read(next);
    if (!bytes) continue;
    if (bytes.length > BUILD_LIMITS.sourceBytes) {
      const limit = `a source or a header may have ${mebibytes(BUILD_LIMITS.sourceBytes)}`;
      throw errorAt('limit', `${fileNameOf(next)} has ${mebibytes(bytes.length)}, and ${limit}`);
    }
    const text = decodeText(bytes);
    texts.push(text);
    for (const [, name = ''] of text.matchAll(INCLUDE)) {
      included.push(name);
      for (const candidate of locate(name, directoryOf(next))) paths.add(candidate);
    }
  }

  const defined = texts.flatMap((text) =>
    Array.from(text.matchAll(LIBRARY_MACRO), ([, name = '', value = '']) => `${name}=${value.trim()}`),
  );
  return {
    includesSycl: included.some((name) => /^(((CL|SYCL)\/)?sycl|sycl\/[\w/]+)\.hpp$/.test(name)),
    libraryMacros: [...valuesOf(flags, '-D').filter((macro) => macro.startsWith('_LIBCPP_')), ...defined],
    mentions: (identifier) =>
      [...flags, ...texts].some((text) => text.includes(identifier) || COMPUTED_INCLUDE.test(text)),
  };
}

/** A flag's values, whether joined to it or after it. */
export function valuesOf(flags: readonly string[], flag: string): string[] {
  return flags.flatMap((argument, index) => {
    if (argument === flag) return flags.slice(index + 1, index + 2);
    return argument.startsWith(flag) ? [argument.slice(flag.length)] : [];
  });
}
