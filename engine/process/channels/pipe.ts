const Field = { written: 0, read: 1, closed: 2, changes: 3 } as const;
const HEADER_BYTES = 16;
const RETRY_MS = 2;

/**
 * A bounded stream of bytes from one thread to another, in shared memory: a blocked thread gets no messages, but it can
 * read this. Each end makes its own `Pipe` over the same buffer.
 */
export class Pipe {
  private readonly header: Int32Array;
  private readonly ring: Uint8Array;

  /** The capacity is a power of two, so that positions may wrap around. */
  static allocate(capacity: number): SharedArrayBuffer {
    return new SharedArrayBuffer(HEADER_BYTES + capacity);
  }

  constructor(readonly buffer: SharedArrayBuffer) {
    this.header = new Int32Array(buffer, 0, HEADER_BYTES / 4);
    this.ring = new Uint8Array(buffer, HEADER_BYTES);
  }

  /** Blocks while the pipe is full, or holds `limit` bytes. */
  write(bytes: Uint8Array, limit = this.ring.length): void {
    for (let written = this.writeWhatFits(bytes, limit); written < bytes.length;) {
      const changes = Atomics.load(this.header, Field.changes);
      written += this.writeWhatFits(bytes.subarray(written), limit);
      if (written < bytes.length) Atomics.wait(this.header, Field.changes, changes);
    }
  }

  /** For a thread that may not block. It gives up if the pipe is closed. */
  async writeLater(bytes: Uint8Array, onProgress?: () => void): Promise<void> {
    for (let rest = bytes; !this.closed;) {
      rest = rest.subarray(this.writeWhatFits(rest, this.ring.length));
      this.announceChange();
      onProgress?.();
      if (rest.length === 0) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** Never blocks, and may give nothing. */
  readAvailable(limit = Infinity): Uint8Array {
    const read = Atomics.load(this.header, Field.read);
    const bytes = new Uint8Array(Math.min((Atomics.load(this.header, Field.written) - read) | 0, limit));
    if (bytes.length === 0) return bytes;
    const start = read & (this.ring.length - 1);
    const beforeWrap = this.ring.subarray(start, start + bytes.length);
    bytes.set(beforeWrap);
    bytes.set(this.ring.subarray(0, bytes.length - beforeWrap.length), beforeWrap.length);
    Atomics.add(this.header, Field.read, bytes.length);
    this.announceChange();
    return bytes;
  }

  /** Blocks until `writeLater` has given something. Nothing means the end. */
  read(limit: number): Uint8Array {
    while (true) {
      const changes = Atomics.load(this.header, Field.changes);
      const closed = this.closed;
      const bytes = this.readAvailable(limit);
      if (bytes.length > 0 || closed || limit === 0) return bytes;
      Atomics.wait(this.header, Field.changes, changes);
    }
  }

  close(): void {
    Atomics.store(this.header, Field.closed, 1);
    this.announceChange();
  }

  get closed(): boolean {
    return Atomics.load(this.header, Field.closed) === 1;
  }

  private writeWhatFits(bytes: Uint8Array, limit: number): number {
    const written = Atomics.load(this.header, Field.written);
    const count = Math.min(bytes.length, limit - ((written - Atomics.load(this.header, Field.read)) | 0));
    if (count <= 0) return 0;
    const start = written & (this.ring.length - 1);
    const beforeWrap = Math.min(count, this.ring.length - start);
    this.ring.set(beforeWrap === bytes.length ? bytes : bytes.subarray(0, beforeWrap), start);
    if (beforeWrap < count) this.ring.set(bytes.subarray(beforeWrap, count));
    Atomics.add(this.header, Field.written, count);
    return count;
  }

  private announceChange(): void {
    Atomics.add(this.header, Field.changes, 1);
    Atomics.notify(this.header, Field.changes);
  }
}
