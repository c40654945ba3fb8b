import { DiagnosticError } from '../diagnostic.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

export function decodeText(bytes: Uint8Array): string {
  // A browser's decoder refuses a view of shared memory, so it gets a copy.
  return decoder.decode(bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice());
}

/** One character for each byte, so that a match's index is an offset. */
export function decodeBytewise(bytes: Uint8Array): string {
  return new TextDecoder('latin1').decode(bytes);
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Each character of `magic` stands for one byte. */
export function startsWith(bytes: Uint8Array, magic: string): boolean {
  return Array.from(magic).every((character, index) => bytes[index] === character.charCodeAt(0));
}

export function littleEndian(value: number, size: 4 | 8): Uint8Array {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(value), true);
  return bytes.subarray(0, size);
}

export function hexadecimal(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}

/** A run of bytes. Space 0 is the file, and whatever is decompressed from it has a space of its own. */
export interface Span {
  readonly space: number;
  readonly start: number;
  readonly end: number;
}

export class DamageError extends DiagnosticError {
  constructor(
    message: string,
    readonly at: Span,
  ) {
    super([{ severity: 'error', kind: 'damaged-file', message, locations: [] }]);
  }
}

/** Reads a file that may be damaged. Every complaint names the file and an offset from its start. */
export class ByteReader implements Span {
  position = 0;

  constructor(
    readonly bytes: Uint8Array,
    readonly fileName: string,
    readonly start = 0,
    readonly space = 0,
  ) {}

  get end(): number {
    return this.start + this.bytes.length;
  }

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  damaged(problem: string, position = this.position): DamageError {
    const start = this.start + position;
    const at = { space: this.space, start, end: start + 1 };
    return new DamageError(`${this.fileName} is damaged at offset ${start}: ${problem}`, at);
  }

  /** A reader of `size` bytes at `position`, which leaves this one where it is. */
  partAt(position: number, size: number, what: string): ByteReader {
    this.require(position, size, what);
    const bytes = this.bytes.subarray(position, position + size);
    return new ByteReader(bytes, this.fileName, this.start + position, this.space);
  }

  /** A reader of everything from `position` on. */
  from(position: number, what: string): ByteReader {
    return this.partAt(position, Math.max(this.bytes.length - position, 0), what);
  }

  part(size: number, what: string): ByteReader {
    const part = this.partAt(this.position, size, what);
    this.position += size;
    return part;
  }

  text(size: number, what: string): string {
    return decodeText(this.part(size, what).bytes);
  }

  /** The characters of a C string, without its zero. */
  stringAt(position: number, what: string): ByteReader {
    this.require(position, 1, what);
    const end = this.bytes.indexOf(0, position);
    if (end < 0) throw this.damaged(`${what} has no end`, position);
    return this.partAt(position, end - position, what);
  }

  /** A little-endian unsigned integer. One above 2^53 is rounded, and is still too large for any size or offset. */
  integer(size: number, what: string): number {
    this.require(this.position, size, what);
    let value = 0;
    for (let index = size - 1; index >= 0; index--) value = value * 256 + (this.bytes[this.position + index] ?? 0);
    this.position += size;
    return value;
  }

  /** Passes over padding. Returns whether anything follows it. */
  skipZeros(): boolean {
    while (this.bytes[this.position] === 0) this.position++;
    return this.remaining > 0;
  }

  /** An unsigned LEB128 number of at most 32 bits. */
  varint(what: string): number {
    const start = this.position;
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.integer(1, what);
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) return value;
    }
    throw this.damaged(`${what} is not a 32-bit number`, start);
  }

  private require(position: number, size: number, what: string): void {
    const { length } = this.bytes;
    if (position > length) throw this.damaged(`${what} lies at offset ${this.start + position}, past the end`, length);
    if (size < 0) throw this.damaged(`${what} ends before it starts`, position);
    if (position + size > length) {
      throw this.damaged(`${what} needs ${size} bytes, and ${length - position} are left`, position);
    }
  }
}

/** All of `reader`, as numbers of one size. */
export function integersIn(reader: ByteReader, size: number): number[] {
  const numbers = reader.from(0, 'a list of numbers');
  const values: number[] = [];
  while (numbers.remaining > 0) values.push(numbers.integer(size, 'a number'));
  return values;
}
