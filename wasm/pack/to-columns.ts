/** From a precompiled header to the form in which it ships: see `engine/toolchain/columns`. */
import { present } from '../../engine/expect.ts';
import { GUESSES, Guesses } from '../../engine/toolchain/columns/guesses.ts';
import { fromColumns } from '../../engine/toolchain/columns/restore.ts';
import { bitsAtOnce, type Copier, MORE, Walk } from '../../engine/toolchain/columns/walk.ts';
import { ByteList } from './byte-list.ts';

/** Flags, counts and codes are written as they are. */
const SMALL = 512;
/** So are the ids of builtin types and common names, unless a guess is near. */
const MODEST = 1 << 16;
const GOOD_GUESS = 500;

interface Column {
  readonly list: ByteList;
  readonly last: Int32Array;
}

export function toColumns(header: Uint8Array): Uint8Array {
  const splitter = new Splitter(header);
  new Walk(splitter).file();
  const packed = new ByteList();
  packed.unsigned(header.length);
  for (const [number, { list }] of splitter.columns) {
    packed.unsigned(number);
    packed.sized(list.bytes);
  }
  if (Buffer.compare(fromColumns(packed.bytes), header) !== 0)
    throw new Error('the precompiled header cannot be restored from its columns');
  return packed.bytes;
}

class Splitter implements Copier {
  readonly columns = new Map<number, Column>();
  private readonly guesses = new Guesses();
  private readonly words: Int32Array;
  private column?: Column;
  private bit = 0;

  constructor(private readonly header: Uint8Array) {
    this.words = new Int32Array(new Uint8Array(header).buffer);
  }

  get isAtEnd(): boolean {
    return this.bit >= 8 * this.header.length;
  }

  select(number: number): void {
    this.column = this.columns.get(number) ?? { list: new ByteList(), last: Guesses.forColumn() };
    this.columns.set(number, this.column);
  }

  fixed(width: number, place: number): number {
    return this.put(this.read(width), place);
  }

  variable(width: number, place: number): number {
    const goesOn = 1 << (width - 1);
    let value = 0;
    for (let shift = 0; shift < bitsAtOnce(width); shift += width - 1) {
      const chunk = this.read(width);
      value |= (chunk & (goesOn - 1)) << shift;
      if (chunk < goesOn) return this.put(value, place);
    }
    return this.put(value | MORE, place);
  }

  align(): void {
    this.bit = (this.bit + 31) & ~31;
  }

  /** Nearly all the words of a table of offsets or ids have a low top byte, and those of text and hashes do not. */
  isTable(size: number): boolean {
    const words = this.words.subarray(this.bit >> 5, (this.bit >> 5) + (size >> 2));
    const isTable = size % 4 === 0 && words.filter((word) => word >>> 28 === 0).length > 0.9 * words.length;
    present(this.column).list.push(Number(isTable));
    return isTable;
  }

  bytes(size: number): void {
    present(this.column).list.append(this.header.subarray(this.bit >> 3, (this.bit >> 3) + size));
    this.bit += 8 * size;
  }

  private read(width: number): number {
    const { words, bit } = this;
    const shift = bit & 31;
    const high = shift === 0 ? 0 : (words[(bit >> 5) + 1] ?? 0) << (32 - shift);
    this.bit += width;
    return (((words[bit >> 5] ?? 0) >>> shift) | high) & (-1 >>> (32 - width));
  }

  private put(value: number, place: number): number {
    const { list, last } = present(this.column);
    let best = GUESSES - 1;
    let difference = (value - this.guesses.at(best, last, place)) | 0;
    for (let guess = 0; guess < GUESSES - 1 && value >>> 0 >= SMALL; guess++) {
      const other = (value - this.guesses.at(guess, last, place)) | 0;
      if (Math.abs(other) >= Math.abs(difference)) continue;
      best = guess;
      difference = other;
    }
    if (value >>> 0 < (Math.abs(difference) > GOOD_GUESS ? MODEST : SMALL)) list.unsigned(GUESSES + value);
    else {
      list.push(best);
      list.unsigned((difference << 1) ^ (difference >> 31));
      this.guesses.learn(best, difference, last, place);
    }
    return value;
  }
}
