import { decodeText } from '../../formats/bytes.ts';
import type { ProgramMemory, Span } from '../device.ts';

/** Reads and writes the program's memory, whose buffer changes whenever it grows. */
export class ProgramView {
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

  /** A C string. */
  text(address: number): string {
    const rest = new Uint8Array(this.memory.wasm.buffer, address);
    return decodeText(rest.subarray(0, rest.indexOf(0)));
  }

  copy(from: Span, to: number): void {
    new Uint8Array(this.memory.wasm.buffer).copyWithin(to, from.address, from.address + from.size);
  }

  fill(span: Span, pattern: Uint8Array): void {
    const bytes = this.bytes(span);
    bytes.set(pattern);
    for (let filled = pattern.length; filled < bytes.length; filled *= 2) bytes.copyWithin(filled, 0, filled);
  }
}
