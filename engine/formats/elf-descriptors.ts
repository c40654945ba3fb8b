/** Finds DPC++'s descriptors in an ELF file by their shape, since a stripped program has no symbol for them. */
import type { ByteReader } from './bytes.ts';
import { type AddressSpace, DESCRIPTOR, DescriptorReader, SYCL_KIND } from './descriptor.ts';
import {
  contentsOf,
  type Elf,
  FILE_TYPE,
  linkedContents,
  loadedSegments,
  SECTION_FLAG,
  SECTION_TYPE,
  type Section,
  SYMBOL,
} from './elf.ts';
import { fieldOf, layout, sizeOf, structAt, type StructOf, structsIn } from './struct.ts';

const RELOCATION = layout('a relocation', {
  place: [8, 'The address, or the offset in its section, of what it changes.'],
  type: [4, 'How it changes it.'],
  symbol: [4, 'The symbol that it adds.'],
  addend: [8, 'The constant that it adds.'],
});

/** The types that store an address in 64 bits, on x86-64 and on AArch64. */
const FROM_SYMBOL = [1, 257];
const FROM_LOAD_ADDRESS = [8, 1027];
const MOST_SEGMENTS = 256;
const POINTER_BYTES = 8;

/** Is told the size of each stretch that is about to be read, and may refuse by throwing. */
type Meter = (bytes: number) => void;

/** The addresses of an object are its file offsets. */
class ElfAddresses implements AddressSpace {
  private readonly isObject: boolean;
  private readonly segments: readonly { address: number; offset: number; size: number }[];
  /** By the offset of the pointer. Most objects hold nothing like a descriptor, and never need it. */
  private relocations: Map<number, number> | undefined;

  constructor(
    private readonly elf: Elf,
    private readonly meter: Meter,
  ) {
    this.isObject = elf.header.values.type === FILE_TYPE.object;
    this.segments = this.isObject ? [{ address: 0, offset: 0, size: elf.file.bytes.length }] : loadedSegments(elf);
    if (this.segments.length > MOST_SEGMENTS)
      throw fieldOf(elf.header, 'segmentCount').damaged('there are too many segments');
  }

  relocate(offset: number, stored: number): number {
    if (!this.relocations) {
      this.relocations = new Map();
      for (const section of this.elf.sections) {
        if (section.header.values.type === SECTION_TYPE.relocations) this.readRelocations(section, this.relocations);
      }
    }
    return this.relocations.get(offset) ?? (this.isObject ? 0 : stored);
  }

  /** A file that is cut short still gives what it has. */
  bytesAt(wanted: number): ByteReader | undefined {
    const { file } = this.elf;
    const segment = this.segments.find(({ address, size }) => wanted >= address && wanted < address + size);
    if (!segment) return undefined;
    const start = segment.offset + wanted - segment.address;
    const end = Math.min(segment.offset + segment.size, file.bytes.length);
    return start < end ? file.partAt(start, end - start, 'a segment') : undefined;
  }

  /** Where a descriptor may be. */
  data(): ByteReader[] {
    const { file, sections } = this.elf;
    if (sections.length === 0) return this.segments.flatMap(({ address }) => this.bytesAt(address) ?? []);
    return sections.filter(isData).map((section) => contentsOf(file, section));
  }

  private readRelocations(section: Section, found: Map<number, number>): void {
    const { file, sections } = this.elf;
    const changed = sections[section.header.values.info];
    if (this.isObject && !(changed && isData(changed))) return;
    const table = contentsOf(file, section);
    this.meter(table.remaining);
    const base = this.isObject ? (changed?.header.values.offset ?? 0) : 0;
    for (const { values } of structsIn(table, RELOCATION)) {
      const isFromSymbol = FROM_SYMBOL.includes(values.type);
      if (!isFromSymbol && !FROM_LOAD_ADDRESS.includes(values.type)) continue;
      const pointer = this.bytesAt(base + values.place);
      if (pointer)
        found.set(pointer.start, values.addend + (isFromSymbol ? this.addressOf(section, values.symbol) : 0));
    }
  }

  private addressOf(relocations: Section, index: number): number {
    const { section, value } = structAt(linkedContents(this.elf, relocations), index * sizeOf(SYMBOL), SYMBOL).values;
    return value + (this.isObject ? (this.elf.sections[section]?.header.values.offset ?? 0) : 0);
  }
}

function isData({ header: { values } }: Section): boolean {
  return (
    values.type === SECTION_TYPE.data &&
    (values.flags & (SECTION_FLAG.loaded | SECTION_FLAG.code)) === SECTION_FLAG.loaded
  );
}

export interface FoundDescriptors {
  readonly tables: DescriptorReader;
  readonly descriptors: readonly StructOf<typeof DESCRIPTOR>[];
}

export function findDescriptors(elf: Elf, meter: Meter): FoundDescriptors {
  const addresses = new ElfAddresses(elf, meter);
  const tables = new DescriptorReader(addresses);
  const descriptors: StructOf<typeof DESCRIPTOR>[] = [];
  for (const data of addresses.data()) {
    meter(data.remaining);
    const view = new DataView(data.bytes.buffer, data.bytes.byteOffset, data.bytes.length);
    for (let at = 0, last = data.remaining - sizeOf(DESCRIPTOR); at <= last; at += POINTER_BYTES) {
      // Version 1, some images, and padding.
      if (view.getUint16(at, true) !== 1 || view.getUint16(at + 2) === 0 || view.getUint32(at + 4) !== 0) continue;
      const candidate = structAt(data, at, DESCRIPTOR);
      const { hostEntriesBegin, hostEntriesEnd } = candidate.values;
      if (hostEntriesBegin !== 0 || hostEntriesEnd !== 0) continue;
      const table = tables.addressIn(candidate, 'images');
      if (table !== 0 && startsLikeAnImage(addresses.bytesAt(table))) descriptors.push(candidate);
    }
  }
  return { tables, descriptors };
}

function startsLikeAnImage(record: ByteReader | undefined): boolean {
  const [version = 0, versionHigh, kind, format = 0, ...padding] = record?.bytes.subarray(0, POINTER_BYTES) ?? [];
  return (
    version >= 1 &&
    version <= 3 &&
    versionHigh === 0 &&
    kind === SYCL_KIND &&
    format <= 4 &&
    padding.every((byte) => byte === 0)
  );
}
