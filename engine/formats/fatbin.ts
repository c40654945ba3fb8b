/** CUDA's fat binary. NVIDIA does not document it: this is what `fatbinary` writes and `cuobjdump` reads. */
import { type ByteReader, concatBytes, decodeText } from './bytes.ts';
import { fieldOf, layout, readStruct, sizeOf, structAt, type StructOf, writeStruct } from './struct.ts';

const MAGIC = 0xba55ed50;
const ALIGNMENT = 8;
export const ENTRY_KIND = { ptx: 1, cubin: 2 } as const;
export const FLAG = { is64Bit: 0x1, linux: 0x10, lz4: 0x2000, zstd: 0x8000 } as const;
/** As in `sm_90a`: code for one architecture, or for one family, and for no later card. */
const SUFFIX_FLAGS: Readonly<Record<string, number>> = { a: 0x100000, f: 0x200000 };

const HEADER = layout("a fatbin's header", {
  magic: [4, 'Marks a fatbin.', 'hex'],
  version: [2, 'Always 1.'],
  headerSize: [2, 'The size of this header.'],
  size: [8, 'The size of the entries that follow.'],
});

const ENTRY = layout("a fatbin entry's header", {
  kind: [2, 'What the entry holds.', { 1: 'PTX', 2: 'cubin' }],
  version: [2, "The version of the entry's header.", 'hex'],
  headerSize: [4, 'The size of this header, with any name and options after it.'],
  paddedSize: [8, 'The size of the code as stored, rounded up to 8.'],
  compressedSize: [4, 'The size of the compressed code, or 0.'],
  optionsOffset: [4, "Where the record of ptxas's options is in this header, or 0."],
  minorVersion: [2, "The minor version of the code's format."],
  majorVersion: [2, "The major version of the code's format."],
  sm: [4, 'The compute capability that the code is for.'],
  nameOffset: [4, "Where the source's name is in this header, or 0."],
  nameLength: [4, 'The length of that name.'],
  flags: [8, '0x1: 64-bit; 0x10: Linux; 0x2000: LZ4; 0x8000: zstd; 0x100000: for this SM alone.', 'hex'],
  reserved: [8, 'Unused.', 'hex'],
  uncompressedSize: [8, 'The size of the code once decompressed, or 0.'],
});

const OPTIONS = layout("a fatbin entry's options", {
  offset: [4, 'Where the options are in the header.'],
  length: [4, 'Their length.'],
  text: [8, 'The options.'],
});

export interface Fatbin {
  readonly header: StructOf<typeof HEADER>;
  readonly entries: Iterable<FatbinEntry>;
}

export interface FatbinEntry {
  readonly header: StructOf<typeof ENTRY>;
  readonly architecture: string;
  /** As stored: padded, and perhaps compressed. */
  readonly payload: ByteReader;
}

/** One entry of PTX, not compressed. DPC++ adds a cubin, which takes NVIDIA's assembler. */
export function writeFatbin(ptx: Uint8Array, architecture: string): Uint8Array {
  const [, majorVersion, minorVersion] = /^\.version (\d+)\.(\d+)/m.exec(decodeText(ptx))?.map(Number) ?? [];
  const [, sm, suffix = ''] = /(\d+)(\D?)$/.exec(architecture) ?? [];
  // The driver reads PTX as a C string, so there is always a zero.
  const padding = new Uint8Array(ALIGNMENT - (ptx.length % ALIGNMENT));
  const entry = concatBytes([
    writeStruct(ENTRY, {
      kind: ENTRY_KIND.ptx,
      version: 0x101,
      headerSize: sizeOf(ENTRY) + sizeOf(OPTIONS),
      paddedSize: ptx.length + padding.length,
      optionsOffset: sizeOf(ENTRY),
      minorVersion,
      majorVersion,
      sm: Number(sm ?? 0),
      flags: FLAG.is64Bit | FLAG.linux | (SUFFIX_FLAGS[suffix] ?? 0),
    }),
    writeStruct(OPTIONS, { offset: sizeOf(ENTRY) + 8 }),
    ptx,
    padding,
  ]);
  const header = writeStruct(HEADER, { magic: MAGIC, version: 1, headerSize: sizeOf(HEADER), size: entry.length });
  return concatBytes([header, entry]);
}

/** Leaves `reader` after the fatbin, once its entries have been read. */
export function readFatbin(reader: ByteReader): Fatbin {
  const header = structAt(reader, reader.position, HEADER);
  if (header.values.magic !== MAGIC) throw reader.damaged("this is not a fatbin's magic number");
  if (header.values.headerSize < sizeOf(HEADER)) throw fieldOf(header, 'headerSize').damaged('the header is too small');
  reader.part(header.values.headerSize, HEADER.what);
  return { header, entries: entriesOf(reader, reader.position + header.values.size) };
}

function* entriesOf(reader: ByteReader, end: number): Generator<FatbinEntry> {
  while (reader.position < end) {
    const header = readStruct(reader, ENTRY);
    const { headerSize, paddedSize, sm, flags } = header.values;
    if (headerSize < sizeOf(ENTRY)) throw fieldOf(header, 'headerSize').damaged("an entry's header is too small");
    reader.part(headerSize - sizeOf(ENTRY), ENTRY.what);
    const payload = reader.part(paddedSize, 'a fatbin entry');
    if (reader.position > end) throw fieldOf(header, 'paddedSize').damaged('an entry runs past the end of its fatbin');
    const suffix = Object.entries(SUFFIX_FLAGS).find(([, flag]) => flags & flag)?.[0] ?? '';
    yield { header, architecture: `sm_${sm}${suffix}`, payload };
  }
}

/** PTX without the zeros that follow it. */
export function withoutPadding(ptx: ByteReader): ByteReader {
  return ptx.partAt(0, ptx.bytes.findLastIndex((byte) => byte !== 0) + 1, 'the PTX');
}
