/** What can be told of C++ files without compiling them. */
import type { ProjectFile } from '../project/project.ts';
import { directoryOf, tidyPath } from '../toolchain/files.ts';

export function hasMain(text: string): boolean {
  return /^(?![ \t]*(\/\/|\*))(.{0,80}[\s;}])?((int|auto)\s+main\s*\(|TEST_CASE\s*\()/m.test(text);
}

export function includesOf(text: string): { readonly path: string; readonly isQuoted: boolean }[] {
  return Array.from(text.matchAll(/^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)/gm), ([, mark, path = '']) => ({
    path,
    isQuoted: mark === '"',
  }));
}

/** The file among `names` that `path` means: the one that shares the longest ending of whole folders with it. */
export function closestName(path: string, names: readonly string[]): string | undefined {
  const wanted = tidyPath(path.replaceAll('\\', '/')).split('/').reverse();
  let best: { name?: string; shared: number } = { shared: 0 };
  for (const name of names.filter((other) => other.endsWith(wanted[0] ?? ''))) {
    const parts = name.split('/').reverse();
    const differing = parts.findIndex((part, index) => part !== wanted[index]);
    const shared = differing < 0 ? parts.length + 0.5 : differing;
    if (shared > best.shared) best = { name, shared };
  }
  return best.name;
}

export interface Reach {
  /** The sources, and all that they include. */
  readonly names: ReadonlySet<string>;
  /** The folders that had to be added to `folders` to find them. */
  readonly missingFolders: readonly string[];
}

/** Follows `#include` lines whatever conditions surround them. */
export function reachOf(sources: readonly string[], folders: readonly string[], files: readonly ProjectFile[]): Reach {
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  const names = new Set(sources);
  const missingFolders = new Set<string>();
  const searched = new Set<string>();
  for (const name of names) {
    for (const { path, isQuoted } of includesOf(texts.get(name) ?? '')) {
      const places = [...(isQuoted ? [directoryOf(name)] : []), ...folders, ...missingFolders];
      let found = places.map((folder) => tidyPath(`${folder}/${path}`)).find((place) => texts.has(place));
      // A project's own "vector" or "sycl/sycl.hpp" is not what an include of the standard one means.
      if (found === undefined && !searched.has(path) && /^(?!sycl\/|CL\/).*\./.test(path)) {
        searched.add(path);
        found = [...texts.keys()].find((other) => `/${other}`.endsWith(`/${path}`));
        if (found !== undefined) missingFolders.add(found.slice(0, -path.length).replace(/\/$/, '') || '.');
      }
      if (found !== undefined) names.add(found);
    }
  }
  return { names, missingFolders: [...missingFolders] };
}
