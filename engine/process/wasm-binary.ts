/** The little that running a program needs to read from a wasm module's bytes. */

export class ByteReader {
  constructor(
    readonly bytes: Uint8Array,
    public position = 0,
  ) {}

  get atEnd(): boolean {
    return this.position >= this.bytes.length;
  }

  byte(): number {
    const value = this.bytes[this.position++];
    if (value === undefined) throw new WebAssembly.CompileError('the module ends too early');
    return value;
  }

  littleEndian(size: number): number {
    let value = 0;
    for (let index = 0; index < size; index++) value += this.byte() * 256 ** index;
    return value;
  }

  unsignedLeb(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  signedLeb(): number {
    const start = this.position;
    const value = this.unsignedLeb();
    const range = 128 ** (this.position - start);
    return value >= range / 2 ? value - range : value;
  }

  take(size: number): Uint8Array {
    this.position += size;
    return this.bytes.subarray(this.position - size, this.position);
  }

  name(): string {
    return decodeText(this.take(this.unsignedLeb()));
  }

  cString(): string {
    const start = this.position;
    while (this.byte() !== 0);
    return decodeText(this.bytes.subarray(start, this.position - 1));
  }
}

const decoder = new TextDecoder();

/** Browsers refuse to decode a view of shared memory, hence the copy. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes.slice());
}

const SECTION_IDS = { custom: 0, import: 2, code: 10 } as const;
const HEADER_BYTES = 8;

/** A reader of the section's contents, whose positions are offsets in the module. */
export function findSection(module: Uint8Array, wanted: 'import' | 'code' | `.${string}`): ByteReader | undefined {
  for (const reader = new ByteReader(module, HEADER_BYTES); !reader.atEnd;) {
    const id = reader.byte();
    const size = reader.unsignedLeb();
    const section = new ByteReader(module.subarray(0, reader.position + size), reader.position);
    const matches =
      wanted === 'import' || wanted === 'code'
        ? id === SECTION_IDS[wanted]
        : id === SECTION_IDS.custom && section.name() === wanted;
    if (matches) return section;
    reader.take(size);
  }
  return undefined;
}

const ImportKind = { function: 0, table: 1, memory: 2, global: 3, tag: 4 } as const;
const LimitsFlag = { hasMaximum: 1, shared: 2 } as const;

export interface MemoryImport {
  readonly minimumPages: number;
  readonly flags: number;
  readonly flagsOffset: number;
}

export function findMemoryImport(module: Uint8Array): MemoryImport {
  const reader = findSection(module, 'import');
  for (let count = reader?.unsignedLeb() ?? 0; reader && count > 0; count--) {
    reader.name();
    reader.name();
    const kind = reader.byte();
    if (kind === ImportKind.memory) {
      return { flagsOffset: reader.position, flags: reader.byte(), minimumPages: reader.unsignedLeb() };
    }
    if (kind !== ImportKind.function) reader.byte();
    const hasMaximum = kind === ImportKind.table && (reader.byte() & LimitsFlag.hasMaximum) !== 0;
    reader.unsignedLeb();
    if (hasMaximum) reader.unsignedLeb();
  }
  throw new WebAssembly.CompileError('the module imports no memory');
}

/** Modules are linked for shared memory, and refuse any other kind unless the flag on their import is cleared. */
export function compileForMemory(module: Uint8Array, shared: boolean): Promise<WebAssembly.Module> {
  const { flags, flagsOffset } = findMemoryImport(module);
  const bytes = new Uint8Array(module);
  if (!shared) bytes[flagsOffset] = flags & ~LimitsFlag.shared;
  return WebAssembly.compile(bytes);
}
