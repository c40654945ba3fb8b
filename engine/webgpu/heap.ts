import { present } from '../expect.ts';
import { roundUp } from '../ir/types.ts';
import type { Span } from '../runtime/device.ts';
import type { Capabilities } from './capabilities.ts';
import type { Commands } from './commands.ts';
import { catchingGpuErrors, WebGpuError } from './failure.ts';
import { STORAGE_AND_COPIES } from './flags.ts';

/** The part of a span that lies in one bank. */
export interface Piece {
  readonly bank: GPUBuffer;
  readonly offset: number;
  readonly size: number;
  /** How far into the span it starts. */
  readonly position: number;
}

/** Room to grow, so that a widening arena is not copied each time. */
const GROWTH = 1.5;

/** The mirror of the arena. Owns its banks. */
export class Heap {
  /** A new array whenever a bank changes. */
  banks: readonly GPUBuffer[];
  /** The address of the first bank's first byte: a multiple of 4. */
  start = 0;
  /** What the runtime has reserved, in whole words. The banks may go on beyond it. */
  private size = 0;

  constructor(
    private readonly commands: Commands,
    private readonly capabilities: Capabilities,
  ) {
    // A shader has a bank bound even if the program has allocated nothing.
    this.banks = [this.createBank(4)];
  }

  async reserve(span: Span): Promise<void> {
    const start = Math.min(span.address - (span.address % 4), this.size > 0 ? this.start : Infinity);
    const size = Math.max(roundUp(span.address + span.size, 4), this.start + this.size) - start;
    const capacity = this.banks.reduce((sum, bank) => sum + bank.size, 0);
    if (start !== this.start || size > capacity) {
      const roomy = Math.max(size, roundUp(capacity * GROWTH, 4));
      await this.replaceBanks(start, this.bankSizes(size, roomy)).catch(async (error: unknown) => {
        // There may be memory for what is needed, though not for room to grow.
        if (roomy === size) throw error;
        await this.replaceBanks(start, this.bankSizes(size, size));
      });
    }
    this.size = size;
  }

  /** In order, and none longer than `longest`. */
  piecesOf({ address, size }: Span, longest = Infinity): Piece[] {
    if (size > 0 && (address < this.start || address + size > this.start + this.size)) {
      throw new Error(`${size} bytes at address ${address} lie outside the device's memory`);
    }
    return cut(this.banks, address - this.start, size, longest);
  }

  destroy(): void {
    for (const bank of this.banks) bank.destroy();
  }

  private bankSizes(needed: number, roomy: number): number[] {
    const { bufferBytes, bankBytes, heapBytes } = this.capabilities;
    if (needed <= bufferBytes) return [Math.min(roomy, bufferBytes)];
    if (needed > heapBytes) {
      const reason = `buffers and USM span ${needed} bytes, and this WebGPU adapter can address ${heapBytes}`;
      throw new WebGpuError('memory_allocation', `${reason}; the native_cpu device has no such limit`);
    }
    const count = Math.ceil(needed / bankBytes);
    return Array.from({ length: count }, (_, index) => Math.min(roomy - index * bankBytes, bankBytes));
  }

  private async replaceBanks(start: number, sizes: readonly number[]): Promise<void> {
    const old = this.banks;
    const keepsPlaces = start === this.start && old[0]?.size === sizes[0];
    const banks: GPUBuffer[] = [];
    try {
      await catchingGpuErrors(this.commands.device, () => {
        for (const [index, size] of sizes.entries()) {
          const current = old[index];
          banks.push(keepsPlaces && current?.size === size ? current : this.createBank(size));
        }
      });
    } catch (error) {
      for (const bank of banks) if (!old.includes(bank)) bank.destroy();
      throw error;
    }

    for (const from of cut(old, 0, this.size, Infinity)) {
      if (banks.includes(from.bank)) continue;
      for (const to of cut(banks, this.start - start + from.position, from.size, Infinity)) {
        this.commands.encoder.copyBufferToBuffer(from.bank, to.position, to.bank, to.offset, to.size);
      }
    }
    this.commands.submit();
    for (const bank of old) if (!banks.includes(bank)) bank.destroy();
    this.banks = banks;
    this.start = start;
  }

  private createBank(size: number): GPUBuffer {
    return this.commands.device.createBuffer({ size, usage: STORAGE_AND_COPIES });
  }
}

function cut(banks: readonly GPUBuffer[], from: number, length: number, longest: number): Piece[] {
  const stride = present(banks[0]).size;
  const pieces: Piece[] = [];
  for (let position = 0; position < length;) {
    const bank = present(banks[Math.floor((from + position) / stride)], 'a bank');
    const offset = (from + position) % stride;
    const size = Math.min(length - position, stride - offset, longest);
    pieces.push({ bank, offset, size, position });
    position += size;
  }
  return pieces;
}
