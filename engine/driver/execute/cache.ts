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

/** The results of stages, by a hash of all that went into them. When it is full, the least recently used go. */
export class BuildCache {
  private readonly entries = new Map<string, CacheEntry>();
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(key: string): CacheEntry | undefined {
    const entry = this.entries.get(key);
    if (entry) this.set(key, entry);
    return entry;
  }

  set(key: string, entry: CacheEntry): void {
    this.delete(key);
    this.entries.set(key, entry);
    this.size += entry.size;
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.capacity) break;
      this.delete(oldest);
    }
  }

  private delete(key: string): void {
    this.size -= this.entries.get(key)?.size ?? 0;
    this.entries.delete(key);
  }
}
