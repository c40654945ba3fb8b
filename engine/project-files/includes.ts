/** The user's headers that sources include. It ignores `#if`, so that a project still builds with other flags. */
import { valuesOf } from '../compile/source-survey.ts';
import { decodeSource } from '../source/decode.ts';
import { withoutComments } from '../source/literals.ts';
import { directoryOf, resolvePath, type SourceFiles } from '../toolchain/files.ts';

export interface Includes {
  /** Absolute paths, each once, starting with the sources. */
  readonly paths: readonly string[];
  /** The folders named by flags in which a header was found. */
  readonly searched: readonly string[];
  /** Includes by a macro, which only the preprocessor could follow, or by a path that only this computer has. */
  readonly unfollowed: readonly { readonly path: string; readonly name: string }[];
}

const INCLUDE = /(?:^[ \t]*#[ \t]*(?:include|embed)|__has_include[ \t]*\()[ \t]*(["<])([^">\n]+)/gm;
const COMPUTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]+([A-Za-z_]\w*)/gm;

/** `flags` are the front end's. Only the first match counts, so that no bystander of the same name is given away. */
export function findIncludes(files: SourceFiles, sources: readonly string[], flags: readonly string[]): Includes {
  const absolute = (path: string): string => resolvePath(files.workingDirectory, path);
  const valuesOfAll = (...names: string[]): string[] => names.flatMap((name) => valuesOf(flags, name));
  const forAngles = valuesOfAll('-I', '-isystem', '-idirafter').map(absolute);
  const forQuotes = [...valuesOfAll('-iquote').map(absolute), ...forAngles];
  const paths = new Set(sources.map(absolute));
  const searched = new Set<string>();
  const unfollowed: { path: string; name: string }[] = [];

  const include = (name: string, beside?: string): void => {
    const folders = beside === undefined ? forAngles : [beside, ...forQuotes];
    const folder = folders.find((candidate) => files.read(resolvePath(candidate, name)));
    if (folder === undefined) return;
    paths.add(resolvePath(folder, name));
    if (forQuotes.includes(folder)) searched.add(folder);
  };
  for (const name of valuesOfAll('-include', '-imacros')) include(name, files.workingDirectory);
  for (const path of paths) {
    const text = withoutComments(decodeSource(files.read(path) ?? new Uint8Array()) ?? '');
    for (const [, opening, typed = ''] of text.matchAll(INCLUDE)) {
      const name = typed.replaceAll('\\', '/');
      if (name.startsWith('/')) unfollowed.push({ path, name });
      else include(name, opening === '"' ? directoryOf(path) : undefined);
    }
    for (const [, name = ''] of text.matchAll(COMPUTED_INCLUDE)) unfollowed.push({ path, name });
  }
  return { paths: [...paths], searched: [...searched], unfollowed };
}
