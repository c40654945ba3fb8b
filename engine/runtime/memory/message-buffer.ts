import type { DeviceOperation, Span } from '../device.ts';
import { fatalAt } from '../fatal.ts';
import { SyclError } from '../sycl-error.ts';
import type { Allocation, Allocations } from './allocations.ts';
import type { ProgramView } from './program-view.ts';

export const DEFAULT_MESSAGE_BYTES = 4 << 20;

/** The size of `__syclpad_message_buffer`: the bytes used, and the capacity. */
const HEADER_BYTES = 8;

/** Where one launch leaves printed text and failures. Most leave none, so a device gives back the header first. */
export class MessageBuffer {
  private readonly allocation: Allocation;

  constructor(
    private readonly capacity: number,
    private readonly allocations: Allocations,
    private readonly view: ProgramView,
  ) {
    try {
      this.allocation = allocations.allocate({ kind: 'internal', size: HEADER_BYTES + capacity });
    } catch (error) {
      // The command was submitted long ago, so no call of the program's could throw for it.
      throw error instanceof SyclError ? fatalAt('out-of-memory', `a kernel cannot print: ${error.message}`) : error;
    }
    view.words(this.allocation.address, 2).set([0, capacity]);
  }

  get span(): Span {
    return this.allocation;
  }

  get isEmpty(): boolean {
    return this.used === 0;
  }

  writeHeader(): DeviceOperation {
    return { kind: 'write', address: this.span.address, host: this.prefix(0) };
  }

  readHeader(): DeviceOperation {
    return { kind: 'read', address: this.span.address, host: this.prefix(0) };
  }

  readRecords(): DeviceOperation {
    return { kind: 'read', address: this.span.address, host: this.prefix(this.used) };
  }

  /** A copy of the header and the records. */
  contents(): Uint8Array {
    return this.view.bytes(this.prefix(this.used)).slice();
  }

  free(): void {
    this.allocations.free(this.allocation);
  }

  private get used(): number {
    return Math.min(this.view.words(this.span.address, 1)[0] ?? 0, this.capacity);
  }

  private prefix(recordBytes: number): Span {
    return { address: this.span.address, size: HEADER_BYTES + recordBytes };
  }
}
