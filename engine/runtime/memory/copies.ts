/** Where the current contents of an allocation are. Sub-buffers and partial copies make that differ by range. */
import type { Span } from '../device.ts';
import { endOf, overlaps } from './arena.ts';

/** A set of places, one bit each. */
export type Places = number;

export const ARENA: Places = 1;
/** The host memory that a buffer was made from. */
export const USER_MEMORY: Places = 2;
export const HOST_PLACES: Places = ARENA | USER_MEMORY;
/** Memory that nobody has written is as good in one place as in another, so it never moves. */
export const EVERYWHERE: Places = ~0;

export function mirrorPlace(ordinal: number): Places {
  return 4 << ordinal;
}

export interface Run extends Span {
  readonly places: Places;
}

/** Runs that tile an allocation, in order. */
export type Copies = readonly Run[];

export function holdsAll(copies: Copies, span: Span, place: Places): boolean {
  return copies.every((run) => (run.places & place) !== 0 || !overlaps(run, span));
}

/** The parts of `span` that `place` does not hold. */
export function missingFrom(copies: Copies, span: Span, place: Places): Run[] {
  return runsWithin(
    copies.filter((run) => (run.places & place) === 0),
    span,
  );
}

export function runsWithin(copies: Copies, span: Span): Run[] {
  return copies.map((run) => clip(run, span.address, endOf(span))).filter((run) => run.size > 0);
}

export function afterCopy(copies: Copies, span: Span, place: Places): Copies {
  return update(copies, span, (places) => places | place);
}

export function afterWrite(copies: Copies, span: Span, place: Places): Copies {
  return copies.length === 1 && copies[0]?.places === place ? copies : update(copies, span, () => place);
}

function update(copies: Copies, span: Span, change: (places: Places) => Places): Copies {
  const result: Run[] = [];
  const append = (run: Run): void => {
    if (run.size <= 0) return;
    const last = result.at(-1);
    if (last?.places === run.places) result[result.length - 1] = { ...last, size: last.size + run.size };
    else result.push(run);
  };
  for (const run of copies) {
    append(clip(run, 0, span.address));
    append({ ...clip(run, span.address, endOf(span)), places: change(run.places) });
    append(clip(run, endOf(span), Infinity));
  }
  return result;
}

function clip(run: Run, start: number, end: number): Run {
  const address = Math.max(run.address, start);
  return { address, size: Math.min(endOf(run), end) - address, places: run.places };
}
