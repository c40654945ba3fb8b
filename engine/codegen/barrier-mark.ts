/** How a kernel says which barrier only part of a work-group reached. */
import type { SourceLocation } from '../diagnostic.ts';
import type { Builder } from '../ir/builder.ts';
import type { Value } from '../ir/ir.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import type { ResumableKernel } from '../ir/passes/split-barriers.ts';
import { i32 } from '../ir/values.ts';

const COLUMNS = 1 << 10;
const ELSEWHERE = 1;

/** The line and column of a barrier in its kernel's own file, as one word that is never 0. */
export function barrierMark(barrier: SourceLocation | undefined, { location }: KernelInfo): number {
  if (!barrier || barrier.file !== location?.file) return ELSEWHERE;
  return barrier.line * COLUMNS + Math.min(barrier.column, COLUMNS - 1);
}

export function markedBarrier(mark: number, { location }: KernelInfo): SourceLocation | undefined {
  if (!location || mark <= ELSEWHERE) return location;
  return { file: location.file, line: Math.floor(mark / COLUMNS), column: mark % COLUMNS };
}

/** The mark of the barrier before a resume point, or 0 if there is none. */
export function markAtPoint(builder: Builder, point: Value, { barriers }: ResumableKernel, kernel: KernelInfo): Value {
  let mark: Value = i32(0);
  for (const [each, location] of barriers)
    mark = builder.select(builder.compare('eq', point, i32(each)), i32(barrierMark(location, kernel)), mark);
  return mark;
}
