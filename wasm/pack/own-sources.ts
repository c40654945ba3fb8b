import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { REPOSITORY } from './build-cache.ts';

const WASM = join(REPOSITORY, 'wasm');

/** Our C++ files, by path under wasm/. */
export const OWN_SOURCES: ReadonlyMap<string, Buffer> = new Map(
  readdirSync(WASM, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(WASM, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !path.startsWith('pack/'))
    .sort()
    .map((path) => [path, readFileSync(join(WASM, path))]),
);

export function sourcesIn(...folders: string[]): string[] {
  return [...OWN_SOURCES.keys()].filter(
    (path) => path.endsWith('.cpp') && folders.some((folder) => path.startsWith(`${folder}/`)),
  );
}

/** The names and contents of a file and of every file of ours that it includes. */
export function withIncludes(path: string, seen = new Set<string>()): (string | Uint8Array)[] {
  const content = OWN_SOURCES.get(path);
  if (!content || seen.has(path)) return [];
  seen.add(path);
  const names = Array.from(content.toString().matchAll(/^\s*#\s*include\s*["<]([^">]+)/gm), ([, name = '']) => name);
  const candidates = names.flatMap((name) => [posix.join(posix.dirname(path), name), `include/${name}`, name]);
  return [path, content, ...candidates.flatMap((candidate) => withIncludes(candidate, seen))];
}
