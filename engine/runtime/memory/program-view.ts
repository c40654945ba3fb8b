import { decodeText } from '../../formats/bytes.ts';
import { roundUp } from '../../ir/types.ts';
import type { ProgramMemory, Span } from '../device.ts';

/** A typed array with a buffer of its own costs more than a small kernel does, so copies share buffers of this size. */
const SLAB_BYTES = 4096;

/** Reads and writes the program's memory, whose buffer changes whenever it grows. */
export class ProgramView {
  /** Growth leaves these too short, or empty. */
  private allBytes = new Uint8Array();
  private allWords = new Uint32Array();
  private slab = new Uint8Array();
  private slabUsed = 0;
  private readonly literals = new Map<number, string>();

  constructor(readonly memory: ProgramMemory) {}

  get size(): number {
    return this.memory.wasm.buffer.byteLength;
  }

  bytes({ address, size }: Span): Uint8Array {
    return new Uint8Array(this.memory.wasm.buffer, address, size);
  }

  words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.memory.wasm.buffer, address, count);
  }

  /** The words from address 0 to `end` at least. Unlike `words`, it makes no new array. */
  wordsThrough(end: number): Uint32Array {
    this.reach(end);
    return this.allWords;
  }

  /** A C string. */
  text(address: number): string {
    const rest = new Uint8Array(this.memory.wasm.buffer, address);
    return decodeText(rest.subarray(0, rest.indexOf(0)));
  }

  /** A C string that never changes. */
  literal(address: number): string {
    let text = this.literals.get(address);
    if (text === undefined) this.literals.set(address, (text = this.text(address)));
    return text;
  }

  /** A copy outside the program's memory, which starts at a multiple of 8 in its buffer. */
  keep(address: number, size: number): Uint8Array {
    if (this.slabUsed + size > this.slab.length) {
      this.slab = new Uint8Array(Math.max(size, SLAB_BYTES));
      this.slabUsed = 0;
    }
    const kept = this.slab.subarray(this.slabUsed, this.slabUsed + size);
    this.slabUsed += roundUp(size, 8);
    this.reach(address + size);
    kept.set(this.allBytes.subarray(address, address + size));
    return kept;
  }

  write(address: number, bytes: Uint8Array): void {
    this.reach(address + bytes.length);
    this.allBytes.set(bytes, address);
  }

  copy({ address, size }: Span, to: number): void {
    this.reach(Math.max(address, to) + size);
    this.allBytes.copyWithin(to, address, address + size);
  }

  fill(span: Span, pattern: Uint8Array): void {
    const bytes = this.bytes(span);
    bytes.set(pattern);
    for (let filled = pattern.length; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  }

  private reach(end: number): void {
    if (end <= this.allBytes.length) return;
    const { buffer } = this.memory.wasm;
    this.allBytes = new Uint8Array(buffer);
    this.allWords = new Uint32Array(buffer);
  }
}
