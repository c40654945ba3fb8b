/** The abstract addresses and memory that `pointer-origins.ts` runs a function on. */
import { getOrAdd } from '../../get-or-add.ts';
import type { Register } from '../ir.ts';

/** What a pointer was derived from. Within one analysis, `===` compares them. */
export type Origin =
  | { readonly kind: 'arguments' }
  | { readonly kind: 'alloca'; readonly alloca: Register }
  | { readonly kind: 'local' }
  | { readonly kind: 'constants' }
  | { readonly kind: 'messages' }
  /** The global pointer that the argument block holds at this offset. */
  | { readonly kind: 'argument'; readonly offset: number }
  /** Anywhere in global memory. */
  | { readonly kind: 'unknown' };

/** Only the argument block and allocas have offsets, since only their contents are followed. */
export interface Place {
  readonly origin: Origin;
  readonly offset?: number;
}

/** How an access lies over memory: `isWords` when every scalar in it is made of whole 32-bit words. */
export interface Footprint {
  readonly size: number;
  readonly isWords: boolean;
}

const UNKNOWN: Origin = { kind: 'unknown' };

/** Which addresses each word of each alloca may ever hold, and which have gone where they cannot be followed. */
export class AbstractMemory {
  /** Grows with every set of places, so it stands still at the fixed point. */
  factCount = 0;
  private readonly escapedPlaces = new Set<Place>();
  private readonly places = new Map<Origin, Map<number | undefined, Place>>();
  private readonly argumentOrigins = new Map<number, Origin>();
  /** By alloca and word offset. What was stored at an unknown offset is under undefined. */
  private readonly contents = new Map<Origin, Map<number | undefined, Set<Place>>>();
  readonly unknown = this.place(UNKNOWN);

  place(origin: Origin, offset?: number): Place {
    const byOffset = getOrAdd(this.places, origin, () => new Map<number | undefined, Place>());
    return getOrAdd(byOffset, offset, () => ({ origin, offset }));
  }

  /** Undefined stands for a distance that is not known. */
  moved({ origin, offset }: Place, distance?: number): Place {
    return this.place(origin, offset === undefined || distance === undefined ? undefined : offset + distance);
  }

  /** After its bits were cut up or shifted, a value from the argument block no longer tells where its pointer lay. */
  scrambled(places: readonly Place[]): Place[] {
    return places.map((place) => (place.origin.kind === 'argument' ? this.unknown : this.moved(place)));
  }

  add(set: Set<Place>, places: Iterable<Place>): void {
    const { size } = set;
    for (const place of places) set.add(place);
    this.factCount += set.size - size;
  }

  get escaped(): Origin[] {
    return [...this.escapedPlaces].map(({ origin }) => origin);
  }

  escape(places: readonly Place[]): void {
    const isOutsideGlobal = ({ origin }: Place): boolean => ['alloca', 'local', 'arguments'].includes(origin.kind);
    this.add(this.escapedPlaces, this.scrambled(places.filter(isOutsideGlobal)));
  }

  /** Whoever can reach an alloca can reach what it points to. */
  escapeContents(): void {
    for (const origin of this.escaped) for (const cell of this.cellsOf(origin).values()) this.escape([...cell]);
  }

  read(from: Place, footprint: Footprint): Place[] {
    const { origin } = from;
    const words = wordsAt(from, footprint);
    if (origin.kind === 'constants') return [from];
    if (origin.kind === 'arguments' && words && isExact(from, footprint)) {
      return words.map((offset) =>
        this.place(getOrAdd(this.argumentOrigins, offset, () => ({ kind: 'argument', offset }))),
      );
    }
    if (origin.kind !== 'alloca') return [this.unknown];
    const cells = this.cellsOf(origin);
    const held = (words ? [...words, undefined] : [...cells.keys()]).flatMap((word) => [...(cells.get(word) ?? [])]);
    if (this.escapedPlaces.has(this.place(origin))) held.push(this.unknown);
    return isExact(from, footprint) ? held : this.scrambled(held);
  }

  write(to: Place, footprint: Footprint, value: readonly Place[]): void {
    if (to.origin.kind !== 'alloca') {
      this.escape(value);
      return;
    }
    const stored = isExact(to, footprint) ? value : this.scrambled(value);
    for (const word of wordsAt(to, footprint) ?? [undefined]) {
      const cell = getOrAdd(this.cellsOf(to.origin), word, () => new Set<Place>());
      this.add(cell, stored);
    }
  }

  private cellsOf(origin: Origin): Map<number | undefined, Set<Place>> {
    return getOrAdd(this.contents, origin, () => new Map<number | undefined, Set<Place>>());
  }
}

function isExact({ offset }: Place, { isWords }: Footprint): boolean {
  return isWords && offset !== undefined && offset % 4 === 0;
}

function wordsAt({ offset }: Place, { size }: Footprint): number[] | undefined {
  if (offset === undefined) return undefined;
  const first = offset & ~3;
  return Array.from({ length: Math.ceil((offset + size - first) / 4) }, (_, index) => first + 4 * index);
}
