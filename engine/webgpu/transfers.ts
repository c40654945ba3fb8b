import { roundUp } from '../ir/types.ts';
import type { Span } from '../runtime/device.ts';
import type { ByteWriter } from './byte-writer.ts';
import type { Commands } from './commands.ts';
import { STORAGE_AND_COPIES } from './flags.ts';
import type { Heap, Piece } from './heap.ts';

/** The most that one command moves, which bounds the temporary buffers. */
const PIECE_BYTES = 32 << 20;
const MOST_UNREAD_BYTES = 8 * PIECE_BYTES;
const LONGEST_REPEATED_PATTERN = 64 << 10;

/** Writes, reads, copies and fills of any bytes of the heap. */
export class Transfers {
  /** WebGPU cannot copy within a buffer, so copies go through this one. */
  private staging?: GPUBuffer;

  constructor(
    private readonly commands: Commands,
    private readonly heap: Heap,
    private readonly byteWriter: () => ByteWriter,
  ) {}

  write(address: number, bytes: Uint8Array): void {
    const head = Math.min(roundUp(address, 4) - address, bytes.length);
    const tail = bytes.length - ((bytes.length - head) % 4);
    const words = bytes.subarray(head, tail);
    for (const piece of this.heap.piecesOf({ address: address + head, size: words.length }, PIECE_BYTES)) {
      this.commands.upload(piece.bank, piece.offset, words.subarray(piece.position, piece.position + piece.size));
    }
    this.fill({ address, size: head }, bytes.subarray(0, head));
    this.fill({ address: address + tail, size: bytes.length - tail }, bytes.subarray(tail));
  }

  /** The bytes arrive by the next `Commands.finish`. Memory may have grown by then, so `destination` gives a new view. */
  async read(span: Span, destination: () => Uint8Array): Promise<void> {
    const { commands } = this;
    for (const piece of this.heap.piecesOf(span, PIECE_BYTES)) {
      if (commands.readbacks.pendingBytes >= MOST_UNREAD_BYTES) await commands.finish();
      const { offset, size } = wordsAround(piece);
      commands.readbacks.add(commands.encoder, piece.bank, offset, size, (bytes) => {
        destination().set(new Uint8Array(bytes, piece.offset - offset, piece.size), piece.position);
      });
    }
  }

  /** The spans may overlap. */
  copy(from: Span, to: number): void {
    const pieces = this.heap.piecesOf(from, PIECE_BYTES);
    for (const source of to > from.address ? pieces.reverse() : pieces) {
      const { offset, size } = wordsAround(source);
      const staging = this.stagingOf(4 + size);
      this.commands.encoder.copyBufferToBuffer(source.bank, offset, staging, 4, size);
      for (const piece of this.heap.piecesOf({ address: to + source.position, size: source.size })) {
        const at = 4 + source.offset - offset + piece.position;
        if (at % 4 === 0 && isWholeWords(piece)) {
          this.commands.encoder.copyBufferToBuffer(staging, at, piece.bank, piece.offset, piece.size);
        } else {
          this.byteWriter().copy(this.commands, piece, staging, at);
        }
      }
    }
  }

  fill(span: Span, pattern: Uint8Array): void {
    if (pattern.length > LONGEST_REPEATED_PATTERN) {
      for (let at = 0; at < span.size; at += pattern.length) {
        this.write(span.address + at, pattern.subarray(0, span.size - at));
      }
      return;
    }
    const isZero = pattern.every((byte) => byte === 0);
    for (const piece of this.heap.piecesOf(span, PIECE_BYTES)) {
      if (isZero && isWholeWords(piece)) this.commands.encoder.clearBuffer(piece.bank, piece.offset, piece.size);
      else this.byteWriter().fill(this.commands, piece, pattern);
    }
  }

  destroy(): void {
    this.staging?.destroy();
  }

  private stagingOf(size: number): GPUBuffer {
    if (this.staging && this.staging.size >= size) return this.staging;
    this.commands.submit();
    this.staging?.destroy();
    return (this.staging = this.commands.device.createBuffer({ size, usage: STORAGE_AND_COPIES }));
  }
}

function wordsAround({ offset, size }: Piece): { offset: number; size: number } {
  const start = offset - (offset % 4);
  return { offset: start, size: roundUp(offset + size, 4) - start };
}

function isWholeWords({ offset, size }: Piece): boolean {
  return offset % 4 === 0 && size % 4 === 0;
}
