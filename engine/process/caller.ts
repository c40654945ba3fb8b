import type { SourceLocation } from '../diagnostic.ts';
import { readLineTable } from '../formats/line-table.ts';
import { trapOf } from './crash/trap.ts';

/**
 * Gives a function that an import calls to learn the user's line that led to it. The call stack serves every way to
 * submit or allocate alike, where a default argument could not follow a parameter pack or a container's allocator.
 */
export function callerFinder(module: Uint8Array): () => SourceLocation | undefined {
  let locate: ReturnType<typeof readLineTable> | undefined;
  return () => {
    locate ??= readLineTable(module);
    for (const offset of trapOf(new Error()).offsets) {
      const location = locate(offset);
      if (location) return location;
    }
    return undefined;
  };
}
