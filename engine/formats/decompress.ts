/** Decompression to a size that is known, and has been checked, beforehand. */
import { unzlibSync } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import { messageOf } from '../expect.ts';
import { type ByteReader, DamageError } from './bytes.ts';
import { FORMATS, signatureOf } from './signatures.ts';

export type Compression = 'zlib' | 'zstd' | 'lz4';

export function decompress(method: Compression, data: ByteReader, size: number): Uint8Array {
  const wrongSize = (): DamageError =>
    data.damaged(`the ${method} data does not hold the ${size} bytes that it should`, 0);
  if (method === 'zstd' && zstdContentSize(data) !== size) throw wrongSize();
  try {
    const whole = METHODS[method](data, size);
    if (whole.length !== size) throw wrongSize();
    return whole;
  } catch (error) {
    if (error instanceof DamageError) throw error;
    throw data.damaged(`the ${method} data cannot be decompressed (${messageOf(error)})`, 0);
  }
}

const METHODS: Record<Compression, (data: ByteReader, size: number) => Uint8Array> = {
  // The spare byte shows data that goes on for longer than it should.
  zlib: ({ bytes }, size) => unzlibSync(bytes, { out: new Uint8Array(size + 1) }),
  zstd: ({ bytes }, size) => unzstd(bytes, new Uint8Array(size)),
  lz4: expandLz4,
};

/** LLVM and fatbinary compress in one go, so their frames always state it. */
export function zstdContentSize(data: ByteReader): number {
  const what = "zstd's header";
  if (signatureOf(data.bytes) !== 'zstd') throw data.damaged("the data does not start with zstd's magic number", 0);
  const header = data.from(FORMATS.zstd.magic.length, what);
  const flags = header.integer(1, what);
  const singleSegment = (flags >> 5) & 1;
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  const sizeBytes = flags >> 6 === 0 ? singleSegment : 1 << (flags >> 6);
  if (sizeBytes === 0) throw header.damaged('the zstd frame does not state its size', 0);
  header.part(1 - singleSegment + dictionaryBytes, what);
  return header.integer(sizeBytes, what) + (sizeBytes === 2 ? 256 : 0);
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
