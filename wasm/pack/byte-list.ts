/** Bytes that are written one at a time, by the million. */
export class ByteList {
  length = 0;
  private buffer = new Uint8Array(256);

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  push(byte: number): void {
    if (this.length === this.buffer.length) this.grow(1);
    this.buffer[this.length++] = byte;
  }

  append(bytes: Uint8Array): void {
    if (this.length + bytes.length > this.buffer.length) this.grow(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** As LEB128, of 32 bits. */
  unsigned(value: number): void {
    let rest = value >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.push(rest | 0x80);
    this.push(rest);
  }

  signed(value: number): void {
    let rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) this.push(rest | 0x80);
    this.push(rest & 0x7f);
  }

  /** Its size, and then itself. */
  sized(bytes: Uint8Array): void {
    this.unsigned(bytes.length);
    this.append(bytes);
  }

  private grow(room: number): void {
    const larger = new Uint8Array(2 * (this.length + room));
    larger.set(this.bytes);
    this.buffer = larger;
  }
}
