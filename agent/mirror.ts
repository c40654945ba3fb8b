import { roundUp } from '../engine/ir/types.ts';
import { DeviceError, type Handle, type NativeDevice } from './drivers/driver.ts';

const ALIGNMENT = 1 << 16;
/** Bytes before the first reserved one, zero at first, in which kernels leave word for the agent. */
export const HEAD_BYTES = 1 << 16;
const FILL_SEED_BYTES = 1 << 16;

/** A device's copy of a program's arena. Every access is checked against it. */
export class Mirror {
  private start = ALIGNMENT;
  private size = 0;
  private allocation?: Handle;

  constructor(
    private readonly device: NativeDevice,
    private readonly mostBytes: number,
  ) {}

  /** A kernel needs a heap to be passed, even one that uses no memory. */
  get memory(): Handle {
    return (this.allocation ??= this.allocateWithHead(0));
  }

  /** The address that the first byte of `memory` stands for. */
  get headAddress(): number {
    return (this.start - HEAD_BYTES) >>> 0;
  }

  readHead(size: number): Buffer {
    const bytes = Buffer.alloc(size);
    this.device.read(this.memory, 0, bytes);
    return bytes;
  }

  reserve(address: number, size: number): void {
    const [oldStart, oldEnd] = this.size > 0 ? [this.start, this.start + this.size] : [Infinity, 0];
    if (size === 0 || (address >= oldStart && address + size <= oldEnd)) return;
    const start = Math.min(oldStart, address - (address % ALIGNMENT));
    const needed = roundUp(Math.max(oldEnd, address + size) - start, ALIGNMENT);
    if (needed > this.mostBytes) {
      throw new DeviceError(
        'memory_allocation',
        `the program needs ${Math.ceil(needed / 2 ** 20)} MiB on the device, which allows ${Math.floor(this.mostBytes / 2 ** 20)} MiB`,
      );
    }
    // With room to spare, so that many small allocations do not each copy everything.
    const capacity = Math.max(needed, Math.min(roundUp(1.25 * this.size, ALIGNMENT), this.mostBytes));
    const memory = this.allocateWithHead(capacity);
    if (this.size > 0) this.device.copy(this.memory, HEAD_BYTES, memory, HEAD_BYTES + this.start - start, this.size);
    if (this.allocation !== undefined) this.device.free(this.allocation);
    [this.start, this.size, this.allocation] = [start, capacity, memory];
  }

  write(address: number, bytes: Uint8Array): void {
    if (bytes.length > 0) this.device.write(this.memory, this.offsetOf(address, bytes.length), bytes);
  }

  read(address: number, size: number): Uint8Array {
    const bytes = Buffer.alloc(size);
    if (size > 0) this.device.read(this.memory, this.offsetOf(address, size), bytes);
    return bytes;
  }

  copy(from: number, to: number, size: number): void {
    if (size === 0 || from === to) return;
    const { device, memory } = this;
    const [source, target] = [this.offsetOf(from, size), this.offsetOf(to, size)];
    if (Math.abs(from - to) >= size) return device.copy(memory, source, memory, target, size);
    // OpenCL refuses spans that overlap, and CUDA promises nothing for them.
    const staging = device.allocate(size);
    device.copy(memory, source, staging, 0, size);
    device.copy(staging, 0, memory, target, size);
    device.free(staging);
  }

  /** Drivers fill with patterns of a few sizes only, so this writes a start and keeps doubling it. */
  fill(address: number, size: number, pattern: Uint8Array): void {
    this.offsetOf(address, size);
    const seed = Buffer.alloc(Math.min(size, roundUp(FILL_SEED_BYTES, pattern.length)), pattern);
    this.write(address, seed);
    for (let done = seed.length; done < size; done *= 2)
      this.copy(address, address + done, Math.min(done, size - done));
  }

  private allocateWithHead(capacity: number): Handle {
    const memory = this.device.allocate(HEAD_BYTES + capacity);
    if (this.allocation === undefined) this.device.write(memory, 0, Buffer.alloc(HEAD_BYTES));
    else this.device.copy(this.allocation, 0, memory, 0, HEAD_BYTES);
    return memory;
  }

  private offsetOf(address: number, size: number): number {
    if (address < this.start || address + size > this.start + this.size)
      throw new DeviceError('runtime', `${size} bytes at address ${address} lie outside the reserved memory`);
    return HEAD_BYTES + address - this.start;
  }
}
