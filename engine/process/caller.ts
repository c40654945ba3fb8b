import type { SourceLocation } from '../diagnostic.ts';
import { readLineTable } from '../formats/line-table.ts';
import type { ImportGuard } from './crash/import-guard.ts';
import { lengthenStackTraces, trapOf } from './crash/trap.ts';

/** Writing out frames is most of the cost, and the user's is nearly always among the first few below the import. */
const NEAR_FRAMES = 3;

const engine = Error as { captureStackTrace?: (error: object, below: unknown) => void; stackTraceLimit?: number };

/**
 * Gives a function that an import calls to learn the user's line that led to it. The call stack serves every way to
 * submit or allocate alike, where a default argument could not follow a parameter pack or a container's allocator.
 */
export function callerFinder(module: Uint8Array, guard: ImportGuard): () => SourceLocation | undefined {
  let locate: ReturnType<typeof readLineTable> | undefined;
  const userLine = (error: Error): SourceLocation | undefined => {
    locate ??= readLineTable(module);
    return trapOf(error).offsets.map(locate).find(Boolean);
  };
  const near = new Error();
  return () => {
    engine.stackTraceLimit = NEAR_FRAMES;
    engine.captureStackTrace?.(near, guard.running);
    lengthenStackTraces();
    return userLine(near) ?? userLine(new Error());
  };
}
