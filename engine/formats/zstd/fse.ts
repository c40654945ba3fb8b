/** Finite state entropy: each state stands for a symbol, and says how to reach the next. */
import type { ByteReader } from '../bytes.ts';
import { type BackwardBits, bitsAt, highestBit } from './bits.ts';

export class FseTable {
  private readonly symbols: Uint8Array;
  private readonly bits: Uint8Array;
  private readonly bases: Uint16Array;

  /** `counts` share out the `2 ** log` states. A symbol with -1 is rarer than any, and takes one at the top. */
  constructor(
    counts: readonly number[],
    readonly log: number,
  ) {
    const size = 1 << log;
    this.symbols = new Uint8Array(size);
    this.bits = new Uint8Array(size);
    this.bases = new Uint16Array(size);
    let top = size;
    for (const [symbol, count] of counts.entries()) if (count < 0) this.symbols[--top] = symbol;
    let position = 0;
    for (const [symbol, count] of counts.entries()) {
      for (let left = count; left > 0; left--) {
        this.symbols[position] = symbol;
        do position = (position + (size >> 1) + (size >> 3) + 3) % size;
        while (position >= top);
      }
    }
    const ranks = counts.map(Math.abs);
    this.symbols.forEach((symbol, state) => {
      const rank = ranks[symbol] ?? 0;
      ranks[symbol] = rank + 1;
      const bits = (this.bits[state] = log - highestBit(rank));
      this.bases[state] = (rank << bits) - size;
    });
  }

  static read(reader: ByteReader, mostLog: number, mostSymbols: number): FseTable {
    let position = 8 * reader.position;
    const take = (count: number): number => bitsAt(reader.bytes, (position += count) - count, count);
    const log = take(4) + 5;
    const counts: number[] = [];
    let left = 1 << log;
    while (left > 0 && counts.length < mostSymbols) {
      // The smallest values take one bit less.
      const bits = highestBit(left + 1);
      const shortValues = (2 << bits) - 2 - left;
      const low = take(bits);
      const count = (low < shortValues ? low : low + take(1) * ((1 << bits) - shortValues)) - 1;
      counts.push(count);
      left -= Math.abs(count);
      for (let zeros = count === 0 ? 3 : 0; zeros === 3 && counts.length < mostSymbols;)
        counts.push(...new Uint8Array((zeros = take(2))));
    }
    if (log > mostLog || left > 0) throw reader.damaged('a zstd table does not add up');
    reader.part(Math.ceil(position / 8) - reader.position, 'a zstd table');
    return new FseTable(counts, log);
  }

  symbolOf(state: number): number {
    return this.symbols[state] ?? 0;
  }

  after(state: number, stream: BackwardBits): number {
    return (this.bases[state] ?? 0) + stream.read(this.bits[state] ?? 0);
  }
}
