import { wasi } from '@bjorn3/browser_wasi_shim';
import { decodeText } from '../../formats/bytes.ts';
import { SystemError } from './system-error.ts';

const LONGEST_PATH = 4096;
const VECTOR_BYTES = 8;

/** The program's memory as a system call sees it: an address outside it is the program's fault, and no crash. */
export class GuestMemory {
  constructor(private readonly memory: WebAssembly.Memory) {}

  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.holding(address, size), address, size);
  }

  record(address: number, size: number): DataView {
    return new DataView(this.holding(address, size), address, size);
  }

  setSize(address: number, size: number): void {
    this.record(address, 4).setUint32(0, size, true);
  }

  setWide(address: number, value: bigint): void {
    this.record(address, 8).setBigUint64(0, value, true);
  }

  path(address: number, size: number): string {
    if (size > LONGEST_PATH) throw new SystemError(wasi.ERRNO_NAMETOOLONG);
    return decodeText(this.bytes(address, size));
  }

  /** The buffers of an array of `iovec`. */
  vectors(address: number, count: number): Uint8Array[] {
    const array = this.record(address, VECTOR_BYTES * count);
    const buffers: Uint8Array[] = [];
    for (let at = 0; at < array.byteLength; at += VECTOR_BYTES) {
      const size = array.getUint32(at + 4, true);
      if (size > 0) buffers.push(this.bytes(array.getUint32(at, true), size));
    }
    return buffers;
  }

  private holding(address: number, size: number): ArrayBufferLike {
    const { buffer } = this.memory;
    if (address + size > buffer.byteLength) throw new SystemError(wasi.ERRNO_FAULT);
    return buffer;
  }
}
