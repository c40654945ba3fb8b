/**
 * Zstandard (RFC 8878): one frame that states its size, with no dictionary. Every length is checked before it is used,
 * where the small decoders for JavaScript trust their input, and can spin for ever on a damaged block. Those
 * built from libzstd cannot start synchronously, which the readers of bundles need.
 */
import type { ByteReader } from '../bytes.ts';
import { FORMATS, signatureOf } from '../signatures.ts';
import { LiteralReader } from './literals.ts';
import { SequenceReader } from './sequences.ts';

const WHAT = 'a zstd block';
const Block = { raw: 0, repeated: 1, compressed: 2 } as const;
const CHECKSUM_BYTES = 4;
/** A block's tables cost the same however little it holds. A compressor's blocks hold 1 to 128 KiB. */
const LEAST_AVERAGE_BLOCK_BYTES = 512;
const SPARE_BLOCKS = 4;

/** LLVM and fatbinary compress in one go, so their frames always state it. */
export function zstdContentSize(data: ByteReader): number {
  return readHeader(data).size;
}

/** Gives nothing for data of another size. */
export function expandZstd(data: ByteReader, size: number): Uint8Array | undefined {
  const { size: stated, hasChecksum, blocks } = readHeader(data);
  if (stated !== size) return undefined;
  const output = new Output(size);
  for (let count = 0, isLast = false; !isLast; count++) {
    if (count >= SPARE_BLOCKS + size / LEAST_AVERAGE_BLOCK_BYTES)
      throw blocks.damaged('there are too many zstd blocks');
    const header = blocks.integer(3, WHAT);
    const [kind, length] = [(header >> 1) & 3, header >> 3];
    if (kind > Block.compressed) throw blocks.damaged(`${WHAT} is of no known kind`);
    const block = blocks.part(kind === Block.repeated ? 1 : length, WHAT);
    if (kind === Block.compressed) output.expand(block);
    else output.append(block, kind === Block.raw ? block.bytes : new Uint8Array(length).fill(block.integer(1, WHAT)));
    isLast = (header & 1) !== 0;
  }
  return output.room === 0 && blocks.remaining <= (hasChecksum ? CHECKSUM_BYTES : 0) ? output.bytes : undefined;
}

function readHeader(data: ByteReader): { size: number; hasChecksum: boolean; blocks: ByteReader } {
  const what = "zstd's header";
  if (signatureOf(data.bytes) !== 'zstd') throw data.damaged("the data does not start with zstd's magic number", 0);
  const header = data.from(FORMATS.zstd.magic.length, what);
  const flags = header.integer(1, what);
  const singleSegment = (flags >> 5) & 1;
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  const sizeBytes = flags >> 6 === 0 ? singleSegment : 1 << (flags >> 6);
  if (sizeBytes === 0) throw header.damaged('the zstd frame does not state its size', 0);
  header.part(1 - singleSegment + dictionaryBytes, what);
  const size = header.integer(sizeBytes, what) + (sizeBytes === 2 ? 256 : 0);
  return { size, hasChecksum: (flags & 4) !== 0, blocks: header };
}

class Output {
  readonly bytes: Uint8Array;
  private written = 0;
  private readonly literals = new LiteralReader();
  private readonly sequences = new SequenceReader();

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  get room(): number {
    return this.bytes.length - this.written;
  }

  append(block: ByteReader, bytes: Uint8Array): void {
    this.bytes.set(bytes, this.claim(block, bytes.length));
  }

  expand(block: ByteReader): void {
    const { bytes } = this;
    const literals = this.literals.read(block, this.room);
    let used = 0;
    this.sequences.read(block, (count, distance, length) => {
      if (used + count > literals.length) throw block.damaged(`${WHAT} has too few literals`, 0);
      let at = this.claim(block, count + length);
      for (const end = used + count; used < end;) bytes[at++] = literals[used++] ?? 0;
      if (distance === 0 || distance > at) throw block.damaged(`${WHAT} repeats bytes from before the start`, 0);
      for (const end = at + length; at < end; at++) bytes[at] = bytes[at - distance] ?? 0;
    });
    this.append(block, literals.subarray(used));
  }

  /** Gives the place of the next `size` bytes. */
  private claim(block: ByteReader, size: number): number {
    if (size > this.room)
      throw block.damaged(`the zstd data holds more than the ${this.bytes.length} bytes that it should`, 0);
    return (this.written += size) - size;
  }
}
