import { roundUp } from '../../ir/types.ts';
import type { DeviceOperation, ProgramMemory, Span } from '../device.ts';
import type { Upload } from './coherence.ts';

/** Host writes go to the device in blocks of this many 32-bit words. */
const BLOCK_WORDS = 1024;

/**
 * What one device holds of a host or shared allocation. Wasm has no page faults, so writes are found by comparison:
 * the host's before a batch, and the device's after it.
 */
export class Shadow {
  private readonly size: number;
  private held?: Uint8Array;
  private incoming?: Uint8Array;

  constructor(
    private readonly span: Span,
    private readonly memory: ProgramMemory,
  ) {
    this.size = roundUp(span.size, 4);
  }

  /** Gives the device what the host has written since the last call. */
  upload(write: Upload): void {
    const host = this.hostBytes();
    const { address } = this.span;
    if (!this.held) {
      this.held = this.memory.allocateBytes(this.size);
      this.held.set(host);
      write(this.held, address);
      return;
    }
    const { held } = this;
    for (const [start, end] of changedRanges(wordsOf(host), wordsOf(held))) {
      held.set(host.subarray(start, end), start);
      write(held.subarray(start, end), address + start);
    }
  }

  download(): DeviceOperation {
    this.incoming ??= this.memory.allocateBytes(this.size);
    return { kind: 'read', address: this.span.address, host: this.incoming };
  }

  /** After `download`: stores only the bytes that the device changed, since the host may have written others. */
  merge(): void {
    const { held, incoming } = this;
    if (!held || !incoming) return;
    const host = wordsOf(this.hostBytes());
    const before = wordsOf(held);
    const after = wordsOf(incoming);
    for (let start = 0; start < after.length; start += BLOCK_WORDS) {
      const end = Math.min(start + BLOCK_WORDS, after.length);
      mergeWords(host, before, after, firstDifference(before, after, start, end), end);
    }
    this.held = incoming;
    this.incoming = held;
  }

  private hostBytes(): Uint8Array {
    return new Uint8Array(this.memory.wasm.buffer, this.span.address, this.size);
  }
}

/** Byte ranges, in whole blocks, that cover every difference. */
function changedRanges(host: Int32Array, held: Int32Array): [number, number][] {
  const ranges: [number, number][] = [];
  for (let start = 0; start < host.length; start += BLOCK_WORDS) {
    const end = Math.min(start + BLOCK_WORDS, host.length);
    if (firstDifference(host, held, start, end) === end) continue;
    const last = ranges.at(-1);
    if (last?.[1] === start * 4) last[1] = end * 4;
    else ranges.push([start * 4, end * 4]);
  }
  return ranges;
}

/** Like the next, it takes one block, so that V8 optimises it after a few and not in the middle of a long loop. */
function firstDifference(first: Int32Array, second: Int32Array, start: number, end: number): number {
  let index = start;
  while (index < end && first[index] === second[index]) index++;
  return index;
}

function mergeWords(host: Int32Array, before: Int32Array, after: Int32Array, start: number, end: number): void {
  for (let index = start; index < end; index++) {
    const old = before[index] ?? 0;
    const fresh = after[index] ?? 0;
    const current = host[index] ?? 0;
    if (old === fresh) continue;
    if (current === old) host[index] = fresh;
    else host[index] = current ^ ((current ^ fresh) & nonZeroBytes(old ^ fresh));
  }
}

function nonZeroBytes(word: number): number {
  let mask = 0;
  for (let byte = 0xff; byte !== 0; byte <<= 8) if (word & byte) mask |= byte;
  return mask;
}

function wordsOf(bytes: Uint8Array): Int32Array {
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
