/** 64-bit little-endian ELF: the hosts' objects and programs, and the GPU vendors' machine code. */
import { type ByteReader, decodeText } from './bytes.ts';
import { fieldOf, layout, sizeOf, structAt, type StructOf, structsIn } from './struct.ts';

export const FILE_TYPE = { object: 1, executable: 2, shared: 3 } as const;
export const MACHINE = { cuda: 190, intelGpu: 205, amdGpu: 224 } as const;
export const SECTION_TYPE = { data: 1, symbols: 2, relocations: 4, empty: 8, group: 17 } as const;
export const SECTION_FLAG = { loaded: 0x2, code: 0x4, grouped: 0x200 } as const;
const LOADED_SEGMENT = 1;
/** Says that the real number is too large for the header, and is in the first section's. */
const ESCAPE = 0xffff;

export const ELF_HEADER = layout('the ELF header', {
  magic: [4, 'Marks an ELF file.', 'text'],
  class: [1, 'The size of an address.', { 1: '32-bit', 2: '64-bit' }],
  byteOrder: [1, 'How numbers are stored.', { 1: 'little-endian', 2: 'big-endian' }],
  identVersion: [1, 'The version of these first bytes.'],
  osAbi: [1, 'The operating system or the vendor.'],
  abiVersion: [1, 'The version of its conventions.'],
  padding: [7, 'Unused.'],
  type: [2, 'What the file is for.', { 1: 'object', 2: 'executable', 3: 'shared library or PIE' }],
  machine: [2, 'The processor.', { 62: 'x86-64', 183: 'AArch64', 190: 'NVIDIA GPU', 205: 'Intel GPU', 224: 'AMD GPU' }],
  version: [4, "The format's version."],
  entry: [8, 'Where a program starts.', 'hex'],
  segmentsOffset: [8, 'Where the program headers are.'],
  sectionsOffset: [8, 'Where the section headers are.'],
  flags: [4, "The processor's own. A GPU's architecture is here.", 'hex'],
  headerSize: [2, 'The size of this header.'],
  segmentSize: [2, 'The size of a program header.'],
  segmentCount: [2, 'The number of program headers.'],
  sectionSize: [2, 'The size of a section header.'],
  sectionCount: [2, 'The number of section headers.'],
  namesSection: [2, "The section that holds the sections' names."],
});

const SECTION = layout("a section's header", {
  name: [4, 'Where the name is in the section of names.'],
  type: [
    4,
    'What the section holds.',
    { 1: 'data', 2: 'symbols', 3: 'strings', 4: 'relocations', 8: 'zeros', 0x6fff4c0b: 'offloading' },
  ],
  flags: [8, '0x2: loaded with the program; 0x4: code; 0x80000000: dropped by a plain link.', 'hex'],
  address: [8, 'Where it is loaded.', 'hex'],
  offset: [8, 'Where it is in the file.'],
  size: [8, 'Its size.'],
  link: [4, 'A section that it needs, such as its symbols or their names.'],
  info: [4, 'For relocations, the section that they change.'],
  alignment: [8, 'Its alignment.'],
  entrySize: [8, 'For a table, the size of a row.'],
});

const SEGMENT = layout('a program header', {
  type: [4, 'What the segment is for.'],
  flags: [4, '0x1: code.'],
  offset: [8, 'Where it is in the file.'],
  address: [8, 'Where it is loaded.'],
  physicalAddress: [8, 'Unused.'],
  size: [8, 'Its size in the file.'],
  memorySize: [8, 'Its size in memory.'],
  alignment: [8, 'Its alignment.'],
});

export const SYMBOL = layout('a symbol', {
  name: [4, 'Where the name is in the table of strings.'],
  info: [1, 'The binding, then the type.', 'hex'],
  other: [1, 'The visibility. In a cubin, 0x10 marks a kernel.', 'hex'],
  section: [2, 'The section that defines it.'],
  value: [8, 'Its address, or its offset in that section.', 'hex'],
  size: [8, 'Its size.'],
});

export type ElfHeader = StructOf<typeof ELF_HEADER>;
export type Segment = StructOf<typeof SEGMENT>['values'];

export interface Section {
  readonly name: string;
  readonly header: StructOf<typeof SECTION>;
}

export interface Elf {
  readonly file: ByteReader;
  readonly header: ElfHeader;
  readonly sections: readonly Section[];
}

export function* sectionsOf(file: ByteReader, header: ElfHeader): Generator<Section> {
  const { sectionsOffset, sectionSize, sectionCount, namesSection } = header.values;
  if (sectionsOffset === 0) return;
  if (sectionSize !== sizeOf(SECTION))
    throw fieldOf(header, 'sectionSize').damaged(`a section's header cannot have ${sectionSize} bytes`);
  const first = structAt(file, sectionsOffset, SECTION).values;
  const count = sectionCount || first.size;
  const table = file.partAt(sectionsOffset, count * sectionSize, 'the table of sections');
  const namesIndex = namesSection === ESCAPE ? first.link : namesSection;
  if (namesIndex >= count) throw fieldOf(header, 'namesSection').damaged(`there is no section ${namesIndex}`);
  const names = contentsOf(file, { name: 'of names', header: structAt(table, namesIndex * sectionSize, SECTION) });
  for (const section of structsIn(table, SECTION)) {
    const { name } = section.values;
    yield { name: name === 0 ? '' : decodeText(names.stringAt(name, "a section's name").bytes), header: section };
  }
}

export function contentsOf(file: ByteReader, { name, header }: Section): ByteReader {
  const { type, offset, size } = header.values;
  return type === SECTION_TYPE.empty ? file.partAt(0, 0, name) : file.partAt(offset, size, `the section ${name}`);
}

/** The section that another names in its `link`. */
export function linkedContents({ file, sections }: Elf, { header }: Section): ByteReader {
  const linked = sections[header.values.link];
  if (!linked) throw fieldOf(header, 'link').damaged(`there is no section ${header.values.link}`);
  return contentsOf(file, linked);
}

export function loadedSegments({ file, header }: Elf): Segment[] {
  const { segmentsOffset, segmentCount } = header.values;
  const table = file.partAt(segmentsOffset, segmentCount * sizeOf(SEGMENT), 'the table of program headers');
  return Array.from(structsIn(table, SEGMENT), ({ values }) => values).filter(({ type }) => type === LOADED_SEGMENT);
}
