import { BufferUsage, MAP_MODE_READ } from './flags.ts';

interface Readback {
  readonly buffer: GPUBuffer;
  readonly deliver: (bytes: ArrayBuffer) => void;
}

/** Copies on their way back from the device. Owns their buffers. */
export class Readbacks {
  private pending: Readback[] = [];
  pendingBytes = 0;

  constructor(private readonly device: GPUDevice) {}

  /** `offset` and `size` are multiples of 4. The bytes are only valid during `deliver`. */
  add(encoder: GPUCommandEncoder, source: GPUBuffer, offset: number, size: number, deliver: Readback['deliver']): void {
    const buffer = this.device.createBuffer({ size, usage: BufferUsage.mapRead | BufferUsage.copyDestination });
    encoder.copyBufferToBuffer(source, offset, buffer, 0, size);
    this.pending.push({ buffer, deliver });
    this.pendingBytes += size;
  }

  /** Call it once their commands are submitted. */
  async deliver(): Promise<void> {
    const readbacks = this.pending;
    this.pending = [];
    this.pendingBytes = 0;
    try {
      await Promise.all(readbacks.map(({ buffer }) => buffer.mapAsync(MAP_MODE_READ)));
      for (const { buffer, deliver } of readbacks) deliver(buffer.getMappedRange());
    } finally {
      for (const { buffer } of readbacks) buffer.destroy();
    }
  }
}
