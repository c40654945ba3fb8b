import type { Diagnostic } from '../../diagnostic.ts';

export interface Message {
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

export interface CacheEntry<T = unknown> {
  readonly value: T;
  /** What the stage said, to be said again whenever its result is reused. */
  readonly messages: readonly Message[];
  /** Roughly the bytes that it holds on to. */
  readonly size: number;
}

/** What this many rounds have used is never stale, so that a large project can go between Run and Check. */
const FRESH_ROUNDS = 3;

/** The results of stages, by a hash of all that went into them. When it is full, the least recently used go. */
export class BuildCache {
  private readonly entries = new Map<string, { readonly entry: CacheEntry; readonly round: number }>();
  private size = 0;
  private round = 0;

  constructor(private readonly capacity: number) {}

  get(key: string): CacheEntry | undefined {
    const entry = this.entries.get(key)?.entry;
    if (entry) this.set(key, entry);
    return entry;
  }

  set(key: string, entry: CacheEntry): void {
    this.delete(key);
    this.entries.set(key, { entry, round: this.round });
    this.size += entry.size;
    this.shrink(this.capacity, Infinity);
  }

  /** Drops stale results until it holds no more than `modestSize`, so that a long session does not fill it with old edits. */
  endRound(modestSize: number): void {
    this.shrink(modestSize, ++this.round - FRESH_ROUNDS);
  }

  private shrink(size: number, oldestKeptRound: number): void {
    for (const [key, { round }] of this.entries) {
      if (this.size <= size || round >= oldestKeptRound) break;
      this.delete(key);
    }
  }

  private delete(key: string): void {
    this.size -= this.entries.get(key)?.entry.size ?? 0;
    this.entries.delete(key);
  }
}
