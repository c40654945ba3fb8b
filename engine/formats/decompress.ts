/** Decompression to a size that is known, and has been checked, beforehand. */
import { Unzlib } from 'fflate';
import { messageOf } from '../expect.ts';
import { type ByteReader, DamageError } from './bytes.ts';
import { expandZstd } from './zstd.ts';

export type Compression = 'zlib' | 'zstd' | 'lz4';

export function decompress(method: Compression, data: ByteReader, size: number): Uint8Array {
  try {
    const whole = METHODS[method](data, size);
    if (!whole) throw data.damaged(`the ${method} data does not hold the ${size} bytes that it should`, 0);
    return whole;
  } catch (error) {
    if (error instanceof DamageError) throw error;
    throw data.damaged(`the ${method} data cannot be decompressed (${messageOf(error)})`, 0);
  }
}

/** Each gives nothing for data of another size, and finds that out without expanding all of it. */
const METHODS: Record<Compression, (data: ByteReader, size: number) => Uint8Array | undefined> = {
  zlib: inflate,
  zstd: expandZstd,
  lz4: expandLz4,
};

/** Deflate expands by at most 1,032 times, so a step goes at most a few MiB past the size. */
const INFLATE_STEP_BYTES = 4096;

function inflate({ bytes }: ByteReader, size: number): Uint8Array | undefined {
  const output = new Uint8Array(size);
  let written = 0;
  const stream = new Unzlib((part) => {
    if (written + part.length <= size) output.set(part, written);
    written += part.length;
  });
  for (let start = 0; start < bytes.length && written <= size; start += INFLATE_STEP_BYTES) {
    stream.push(bytes.subarray(start, start + INFLATE_STEP_BYTES), start + INFLATE_STEP_BYTES >= bytes.length);
  }
  return written === size ? output : undefined;
}

/** LZ4's block format, without a frame: runs of literal bytes, each followed by a repeat of earlier output. */
function expandLz4(data: ByteReader, size: number): Uint8Array {
  const what = 'the lz4 data';
  const input = data.from(0, what);
  const output = new Uint8Array(size);
  let written = 0;
  const readLength = (nibble: number, least: number): number => {
    let length = least + nibble;
    for (let more = nibble === 15; more;) {
      const byte = input.integer(1, what);
      length += byte;
      more = byte === 255;
    }
    if (written + length > size) throw input.damaged(`${what} holds more than the ${size} bytes that it should`);
    return length;
  };
  while (written < size) {
    const token = input.integer(1, what);
    const literals = input.part(readLength(token >> 4, 0), what).bytes;
    output.set(literals, written);
    written += literals.length;
    if (written === size) break;
    const distance = input.integer(2, what);
    if (distance === 0 || distance > written) throw input.damaged(`${what} repeats bytes from before its start`);
    for (let left = readLength(token & 15, 4); left > 0; left--, written++)
      output[written] = output[written - distance] ?? 0;
  }
  return output;
}
