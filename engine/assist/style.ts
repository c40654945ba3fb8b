import type { ProjectFile } from '../project/project.ts';

/** Includes stay in the user's order, which may matter. */
const DEFAULT_STYLE = '{BasedOnStyle: LLVM, SortIncludes: Never}';

/** The clang-format style for a file: that of the nearest folder with a `.clang-format`, as clang-format finds it. */
export function styleFor(name: string, files: readonly ProjectFile[]): string {
  const folders = name.split('/').slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const candidates = ['.clang-format', '_clang-format'].map((file) => [...folders.slice(0, depth), file].join('/'));
    const found = files.find((file) => candidates.includes(file.name));
    if (found) return found.text;
  }
  return DEFAULT_STYLE;
}
