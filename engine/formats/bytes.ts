import { type DiagnosticError, errorAt } from '../diagnostic.ts';

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function decodeText(bytes: Uint8Array): string {
  // A browser's decoder refuses a view of shared memory, so it gets a copy.
  return new TextDecoder().decode(bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice());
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

/** Reads a file that may be damaged. Every complaint names the file and an offset from its start. */
export class ByteReader {
  position = 0;

  constructor(
    readonly bytes: Uint8Array,
    readonly fileName: string,
    private readonly offsetInFile = 0,
  ) {}

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  damaged(problem: string, position = this.position): DiagnosticError {
    return errorAt('damaged-file', `${this.fileName} is damaged at offset ${this.offsetInFile + position}: ${problem}`);
  }

  /** A reader of `size` bytes at `position`, which leaves this one where it is. */
  partAt(position: number, size: number, what: string): ByteReader {
    const available = Math.max(this.bytes.length - position, 0);
    if (position + size > this.bytes.length) {
      throw this.damaged(`${what} needs ${size} bytes, and ${available} are left`, position);
    }
    return new ByteReader(this.bytes.subarray(position, position + size), this.fileName, this.offsetInFile + position);
  }

  part(size: number, what: string): ByteReader {
    const part = this.partAt(this.position, size, what);
    this.position += size;
    return part;
  }

  text(size: number, what: string): string {
    return decodeText(this.part(size, what).bytes);
  }

  /** A little-endian unsigned integer. */
  integer(size: 1 | 2 | 4 | 8, what: string): number {
    return this.part(size, what).bytes.reduceRight((value, byte) => value * 256 + byte, 0);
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
}
