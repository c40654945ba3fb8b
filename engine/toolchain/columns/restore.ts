/** From columns back to a precompiled header. `wasm/pack/to-columns.ts` goes the other way. */
import { present } from '../../expect.ts';
import { ByteReader } from '../../formats/bytes.ts';
import { GUESSES, Guesses } from './guesses.ts';
import { bitsAtOnce, type Copier, MORE, Walk } from './walk.ts';

const WHAT = 'a column';

interface Column {
  position: number;
  readonly last: Int32Array;
}

/** `packed` has the header's size, and then each column's number, size and bytes. */
export function fromColumns(packed: Uint8Array): Uint8Array {
  const reader = new ByteReader(packed, 'the precompiled header');
  const header = new Uint8Array(reader.varint('its size'));
  const columns = new Map<number, Column>();
  while (reader.remaining > 0) {
    columns.set(reader.varint(WHAT), {
      position: reader.part(reader.varint(WHAT), WHAT).start,
      last: Guesses.forColumn(),
    });
  }
  new Walk(new Restorer(packed, columns, header)).file();
  return header;
}

/** It handles millions of numbers as the compiler starts, which is why it does without `ByteReader`. */
class Restorer implements Copier {
  private readonly guesses = new Guesses();
  private readonly words: Int32Array;
  private column: Column = { position: 0, last: Guesses.forColumn() };
  private bit = 0;

  constructor(
    private readonly packed: Uint8Array,
    private readonly columns: ReadonlyMap<number, Column>,
    private readonly header: Uint8Array,
  ) {
    this.words = new Int32Array(header.buffer);
  }

  get isAtEnd(): boolean {
    return this.bit >= 8 * this.header.length;
  }

  select(column: number): void {
    this.column = present(this.columns.get(column), WHAT);
  }

  fixed(width: number, place: number): number {
    const value = this.number(place);
    this.write(value, width);
    return value;
  }

  variable(width: number, place: number): number {
    const value = this.number(place);
    const goesOn = 1 << (width - 1);
    const mask = goesOn - 1;
    let rest = value;
    if (value & MORE) {
      for (let left = bitsAtOnce(width); left > 0; left -= width - 1, rest >>= width - 1)
        this.write((rest & mask) | goesOn, width);
    } else {
      for (; rest >= goesOn; rest >>= width - 1) this.write((rest & mask) | goesOn, width);
      this.write(rest, width);
    }
    return value;
  }

  align(): void {
    this.bit = (this.bit + 31) & ~31;
  }

  isTable(): boolean {
    return this.varint() === 1;
  }

  bytes(size: number): void {
    const { column } = this;
    this.header.set(this.packed.subarray(column.position, (column.position += size)), this.bit >> 3);
    this.bit += 8 * size;
  }

  private number(place: number): number {
    const first = this.varint();
    if (first >= GUESSES) return first - GUESSES;
    const folded = this.varint();
    return this.guesses.learn(first, (folded >>> 1) ^ -(folded & 1), this.column.last, place);
  }

  private varint(): number {
    const { packed, column } = this;
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = packed[column.position++] ?? 0;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  private write(value: number, width: number): void {
    const { words, bit } = this;
    const index = bit >> 5;
    const shift = bit & 31;
    words[index] = (words[index] ?? 0) | (value << shift);
    if (shift + width > 32) words[index + 1] = value >>> (32 - shift);
    this.bit = bit + width;
  }
}
