/** LLVM's bitstream: nested blocks of records, whose fields are packed as the block's abbreviations say. */
import type { ByteReader } from './bytes.ts';

const WHAT = 'the bitcode';
export const Id = { endBlock: 0, enterBlock: 1, defineAbbreviation: 2, plainRecord: 3, firstAbbreviation: 4 } as const;
export const Encoding = { literal: 0, fixed: 1, variable: 2, array: 3, char6: 4, blob: 5 } as const;
const CHAR6 = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._';
export const TOP_LEVEL_ID_BITS = 2;
const WORD_BYTES = 4;
const MOST_OPERANDS = 100;
const LONGEST_LIST = 1 << 24;

export interface Block {
  readonly kind: 'block';
  readonly id: number;
  readonly idBits: number;
  readonly body: ByteReader;
}

export interface BitRecord {
  readonly kind: 'record';
  readonly code: number;
  readonly operands: readonly number[];
  readonly blob?: ByteReader;
  /** The bytes that hold its bits. */
  readonly bytes: ByteReader;
}

interface Operand {
  readonly encoding: number;
  /** A literal's value, or a width. */
  readonly value: number;
}

/** A block outside any other. Leaves `file` after it. */
export function readTopBlock(file: ByteReader): Block {
  const bits = new Bits(file);
  if (bits.fixed(TOP_LEVEL_ID_BITS) !== Id.enterBlock)
    throw file.damaged('a block should start here', file.position - 1);
  return bits.block();
}

/**
 * What a block holds, without entering the blocks inside it. It knows only the block's own abbreviations, which are all
 * that a module, its identification and its string table use.
 */
export function* itemsOf({ body, idBits }: Block): Generator<Block | BitRecord> {
  const reader = body.from(0, WHAT);
  const bits = new Bits(reader);
  const abbreviations: Operand[][] = [];
  for (;;) {
    const start = bits.byte;
    const id = bits.fixed(idBits);
    if (id === Id.endBlock) return;
    if (id === Id.enterBlock) yield bits.block();
    else if (id === Id.defineAbbreviation) abbreviations.push(bits.abbreviation());
    else {
      const abbreviation = abbreviations[id - Id.firstAbbreviation];
      if (id !== Id.plainRecord && !abbreviation) throw reader.damaged(`the abbreviation ${id} is not defined`, start);
      const { values, blob } = abbreviation ? bits.abbreviated(abbreviation) : { values: bits.plain() };
      const bytes = reader.partAt(start, reader.position - start, WHAT);
      yield { kind: 'record', code: values[0] ?? 0, operands: values.slice(1), blob, bytes };
    }
  }
}

class Bits {
  private current = 0;
  private left = 0;

  constructor(private readonly reader: ByteReader) {}

  /** The position of the byte that holds the next bit. */
  get byte(): number {
    return this.reader.position - (this.left > 0 ? 1 : 0);
  }

  fixed(width: number): number {
    let value = 0;
    for (let done = 0; done < width;) {
      if (this.left === 0) [this.current, this.left] = [this.reader.integer(1, WHAT), 8];
      const count = Math.min(width - done, this.left);
      value += (this.current & ((1 << count) - 1)) * 2 ** done;
      this.current >>= count;
      this.left -= count;
      done += count;
    }
    return value;
  }

  block(): Block {
    const [id, idBits] = [this.variable(8), this.variable(4)];
    if (idBits < TOP_LEVEL_ID_BITS || idBits > 32)
      throw this.reader.damaged(`a block has ids of ${idBits} bits`, this.byte);
    this.align();
    const body = this.reader.part(
      WORD_BYTES * this.reader.integer(WORD_BYTES, "a block's length"),
      'a block of bitcode',
    );
    return { kind: 'block', id, idBits, body };
  }

  abbreviation(): Operand[] {
    const count = this.variable(5);
    if (count > MOST_OPERANDS) throw this.reader.damaged(`an abbreviation has ${count} operands`, this.byte);
    return Array.from({ length: count }, () => {
      if (this.fixed(1) === 1) return { encoding: Encoding.literal, value: this.variable(8) };
      const encoding = this.fixed(3);
      const value = encoding === Encoding.fixed || encoding === Encoding.variable ? this.variable(5) : 0;
      if (encoding < Encoding.fixed || encoding > Encoding.blob || value > 64) {
        throw this.reader.damaged('an abbreviation has an unknown encoding', this.byte);
      }
      return { encoding, value };
    });
  }

  plain(): number[] {
    return [this.variable(6), ...this.list(() => this.variable(6))];
  }

  abbreviated(operands: readonly Operand[]): { values: number[]; blob?: ByteReader } {
    const values: number[] = [];
    for (const [index, operand] of operands.entries()) {
      // An array and a blob each end their record; an array's element follows it in the abbreviation.
      if (operand.encoding === Encoding.blob) return { values, blob: this.blob() };
      if (operand.encoding === Encoding.array)
        return { values: values.concat(this.list(() => this.scalar(operands[index + 1]))) };
      values.push(this.scalar(operand));
    }
    return { values };
  }

  private scalar(operand: Operand | undefined): number {
    switch (operand?.encoding) {
      case Encoding.literal:
        return operand.value;
      case Encoding.fixed:
        return this.fixed(operand.value);
      case Encoding.variable:
        return this.variable(operand.value);
      case Encoding.char6:
        return CHAR6.charCodeAt(this.fixed(6));
      default:
        throw this.reader.damaged('an array has no element type', this.byte);
    }
  }

  private list(readElement: () => number): number[] {
    const length = this.variable(6);
    if (length > Math.min(8 * this.reader.remaining, LONGEST_LIST))
      throw this.reader.damaged(`a record has ${length} operands`, this.byte);
    return Array.from({ length }, readElement);
  }

  private blob(): ByteReader {
    const size = this.variable(6);
    this.align();
    const blob = this.reader.part(size, 'a blob');
    this.align();
    return blob;
  }

  /** Chunks of `width` bits, whose top bit says that another follows. */
  private variable(width: number): number {
    const more = 2 ** (width - 1);
    let value = 0;
    for (let scale = 1; ; scale *= more) {
      const chunk = this.fixed(width);
      value += (chunk % more) * scale;
      if (chunk < more) return value;
      if (scale > 2 ** 64) throw this.reader.damaged('a number has more than 64 bits', this.byte);
    }
  }

  private align(): void {
    this.left = 0;
    this.reader.part(-this.reader.position & (WORD_BYTES - 1), WHAT);
  }
}
