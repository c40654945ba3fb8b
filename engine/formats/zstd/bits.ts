import type { ByteReader } from '../bytes.ts';

/** At most 24 bits. Those outside `bytes` are zeros. */
export function bitsAt(bytes: Uint8Array, position: number, count: number): number {
  const at = position >> 3;
  const word =
    (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);
  return (word >>> (position & 7)) & ((1 << count) - 1);
}

export function highestBit(value: number): number {
  return 31 - Math.clz32(value);
}

/** A stream that is read from its end, where a set bit marks its start. */
export class BackwardBits {
  /** Negative once more has been read than there is. */
  left: number;
  private readonly bytes: Uint8Array;

  constructor(private readonly stream: ByteReader) {
    this.bytes = stream.bytes;
    const last = this.bytes.at(-1);
    if (!last) throw stream.damaged('a zstd stream has no start mark');
    this.left = 8 * (this.bytes.length - 1) + highestBit(last);
  }

  peek(count: number): number {
    return bitsAt(this.bytes, this.left - count, count);
  }

  read(count: number): number {
    if (count > 24) return this.read(count - 16) * 2 ** 16 + this.read(16);
    return bitsAt(this.bytes, (this.left -= count), count);
  }

  requireEnd(): void {
    if (this.left !== 0) throw this.stream.damaged('a zstd stream does not end with its last symbol');
  }
}
