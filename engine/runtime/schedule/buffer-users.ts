import type { Span } from '../device.ts';
import { endOf, indexAfter } from '../memory/arena.ts';

export type Hazard = 'read-after-write' | 'write-after-read' | 'write-after-write';

/** A stretch whose bytes all have the same users. Those before its writer are left out: the writer follows them. */
interface Part extends Span {
  readonly writer: number | undefined;
  readonly readers: Set<number>;
}

type Follow = (earlier: number, hazard: Hazard) => void;

/** The commands that a new access to one buffer may have to follow. An access visits only the parts that it touches. */
export class BufferUsers {
  /** They tile the buffer, in order. */
  private readonly parts: Part[];
  private accesses = 0;

  constructor({ address, size }: Span) {
    this.parts = [{ address, size, writer: undefined, readers: new Set() }];
  }

  /** False once every access has been forgotten. */
  get isInUse(): boolean {
    return this.accesses > 0;
  }

  read(span: Span, command: number, follow: Follow): void {
    this.accesses++;
    for (const { writer, readers } of this.parts.slice(this.cutAt(span.address), this.cutAt(endOf(span)))) {
      if (writer !== undefined) follow(writer, 'read-after-write');
      readers.add(command);
    }
  }

  write({ address, size }: Span, command: number, follow: Follow): void {
    this.accesses++;
    if (size === 0) return;
    const first = this.cutAt(address);
    const count = this.cutAt(address + size) - first;
    const replaced = this.parts.splice(first, count, { address, size, writer: command, readers: new Set() });
    for (const { writer, readers } of replaced) {
      if (writer !== undefined) follow(writer, 'write-after-write');
      for (const reader of readers) follow(reader, 'write-after-read');
    }
  }

  forget(span: Span, command: number): void {
    this.accesses--;
    const first = indexAfter(this.parts, span.address) - 1;
    for (const { readers } of this.parts.slice(first, indexAfter(this.parts, endOf(span) - 1))) readers.delete(command);
  }

  /** Gives the number of parts below the address. */
  private cutAt(address: number): number {
    const index = indexAfter(this.parts, address) - 1;
    const part = this.parts[index];
    if (!part || part.address === address) return index;
    if (address < endOf(part)) {
      const above = { address, size: endOf(part) - address, writer: part.writer, readers: new Set(part.readers) };
      this.parts.splice(index, 1, { ...part, size: address - part.address }, above);
    }
    return index + 1;
  }
}
