/** The places where an ELF file keeps device code. */
import { errorAt } from '../../diagnostic.ts';
import { BUNDLE_MAGIC } from '../../formats/bundle.ts';
import type { ByteReader } from '../../formats/bytes.ts';
import {
  contentsOf,
  type Elf,
  ELF_HEADER,
  FILE_TYPE,
  SECTION_FLAG,
  SECTION_TYPE,
  type Section,
  sectionsOf,
} from '../../formats/elf.ts';
import { findDescriptors } from '../../formats/elf-descriptors.ts';
import { signatureOf } from '../../formats/signatures.ts';
import { fieldOf, readStruct } from '../../formats/struct.ts';
import { contains } from '../tree.ts';
import type { Part } from '../tree-builder.ts';
import { ABOUT_BUNDLE, addEntry, describeEntry } from './bundle.ts';
import { describeContents } from './contents.ts';
import { describeDescriptor } from './descriptor.ts';
import { cubinArchitecture, describeGpuKernels, deviceOfElf } from './device-elf.ts';
import { suggestTarget } from './targets.ts';

const CONTAINER_SECTIONS = new Map<string, 'offload-binary' | 'fatbin'>([
  ['.llvm.offloading', 'offload-binary'],
  ['.nv_fatbin', 'fatbin'],
  ['__nv_relfatbin', 'fatbin'],
]);
/** The wrapper writes an address and a size here for each image. */
const IMAGE_INDEX = { name: '.tgtimg', rowBytes: 16 };
const TYPE_NAMES: Readonly<Record<number, string>> = {
  [FILE_TYPE.object]: 'object',
  [FILE_TYPE.executable]: 'executable',
  [FILE_TYPE.shared]: 'shared library or executable',
};

export function describeElf(part: Part, file: ByteReader): void {
  const header = readStruct(file, ELF_HEADER);
  const { class: addressSize, byteOrder, type } = header.values;
  if (addressSize !== 2 || byteOrder !== 1) {
    const offset = fieldOf(header, addressSize === 2 ? 'byteOrder' : 'class').start;
    throw errorAt(
      'unknown-file',
      `${file.fileName} is damaged at offset ${offset}, or is not the 64-bit little-endian ELF that syclpad reads`,
    );
  }
  part.struct(header);
  const sections: Section[] = [];
  part.attempt(() => {
    for (const section of sectionsOf(file, header)) {
      part.survey.countBytes(section.name.length + section.header.bytes.position);
      sections.push(section);
    }
  });
  const elf = { file, header, sections };
  const target = deviceOfElf(file.bytes);
  if (target) {
    suggestTarget(part, { target, architecture: target === 'nvptx64' ? cubinArchitecture(elf) : undefined });
    part.attempt(() => describeGpuKernels(part, elf));
  } else {
    part.learn({ summary: TYPE_NAMES[type] });
    describeHostFile(part, elf);
  }
  describeSections(part, elf, target !== undefined);
}

function describeHostFile(part: Part, elf: Elf): void {
  part.attempt(() => describeWrappedImages(part, elf));
  const wrapped = part.children.flatMap(({ children }) => children).map(({ facts }) => facts.span);
  let bundle: Part | undefined;
  for (const section of elf.sections) {
    const { name, header } = section;
    const format = CONTAINER_SECTIONS.get(name);
    if (!holdsImages(name)) continue;
    part.attempt(() => {
      const contents = contentsOf(elf.file, section);
      part.survey.countBytes(wrapped.length);
      if (contents.remaining === 0 && format) return;
      if (format) return describeContents(part.add('bundle', name, contents).struct(header), contents, format);
      // The wrapper names the sections of its images as the bundler does.
      if (wrapped.some((span) => contains(contents, span))) return;
      bundle ??= part.add('bundle', 'Offload bundle', contents, {
        about: `${ABOUT_BUNDLE} Here each entry is a section, which a plain link drops.`,
      });
      bundle.cover(contents);
      const entry = addEntry(bundle, name.slice(BUNDLE_MAGIC.length), contents).struct(header);
      if (entry.kind === 'host') entry.learn({ summary: 'a placeholder: the host code is the rest of the file' });
      else describeEntry(entry, contents);
    });
  }
}

function describeWrappedImages(part: Part, elf: Elf): void {
  const { tables, descriptors } = findDescriptors(elf, (bytes) => part.survey.countBytes(bytes));
  for (const descriptor of descriptors) {
    const node = part.add('bundle', 'Wrapped images', descriptor.bytes);
    node.attempt(() => describeDescriptor(node, descriptor, tables));
  }
  // The linker gathers each target's images in one section, whatever the order of their descriptors.
  const startOf = ({ children, facts }: Part): number => (children[0]?.facts ?? facts).span.start;
  part.children.sort((a, b) => startOf(a) - startOf(b));

  const index = elf.sections.find(({ name }) => name === IMAGE_INDEX.name);
  if (!index || elf.sections.some(({ name }) => name.startsWith(`${BUNDLE_MAGIC}openmp-`))) return;
  const listed = Math.floor(index.header.values.size / IMAGE_INDEX.rowBytes);
  const found = descriptors.reduce((count, { values }) => count + values.imageCount, 0);
  if (found < listed)
    throw contentsOf(elf.file, index).damaged(
      `${IMAGE_INDEX.name} lists ${listed} images, and the descriptors lead to ${found}`,
    );
}

/** Without the hundreds that C++'s inline functions each have. Device code may keep its IR in one. */
function describeSections(part: Part, { file, sections }: Elf, isDeviceCode: boolean): void {
  const shown = sections.filter(
    ({ name, header: { values } }) =>
      values.size > 0 &&
      name !== '' &&
      !holdsImages(name) &&
      !(values.flags & SECTION_FLAG.grouped) &&
      values.type !== SECTION_TYPE.group &&
      values.type !== SECTION_TYPE.empty,
  );
  const [first] = sections;
  if (!first) return;
  const about =
    'The table of sections. Empty ones, those of inline functions and templates, and those shown above are not listed.';
  const list = part.add('part', 'Sections', first.header.bytes, {
    summary: `${shown.length} of ${sections.length}`,
    about,
  });
  for (const { header } of sections) list.cover(header.bytes);
  for (const section of shown) {
    list.attempt(() => {
      const contents = contentsOf(file, section);
      const node = list.add('part', section.name, contents);
      if (isDeviceCode && signatureOf(contents.bytes)) describeContents(node, contents);
    });
  }
}

function holdsImages(sectionName: string): boolean {
  return sectionName.startsWith(BUNDLE_MAGIC) || CONTAINER_SECTIONS.has(sectionName);
}
