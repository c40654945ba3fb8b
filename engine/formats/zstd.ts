/**
 * Zstandard (RFC 8878), by libzstd: the decoders written in JavaScript trust their input, and can spin for ever on a
 * damaged block.
 */
import { ZSTDDecoder } from 'zstddec';
import type { ByteReader } from './bytes.ts';
import { FORMATS, signatureOf } from './signatures.ts';

const libzstd = new ZSTDDecoder();

/** Must come before `expandZstd`. No top-level await does it, since esbuild's hangs where imports form a cycle. */
export function startZstd(): Promise<void> {
  return libzstd.init();
}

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

/** Gives nothing for data that is damaged, or of another size. */
export function expandZstd(data: ByteReader, size: number): Uint8Array | undefined {
  if (zstdContentSize(data) !== size) return undefined;
  // The decoder takes a size of 0 to mean no limit. It reports damage as an empty result.
  const output = libzstd.decode(data.bytes, Math.max(size, 1));
  return output.length === size ? output : undefined;
}
