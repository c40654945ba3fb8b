/** LLVM's OffloadBinary, which `--offload-new-driver` puts in an object in place of a bundle. */
import { type ByteReader, decodeText } from '../../formats/bytes.ts';
import { signatureOf } from '../../formats/signatures.ts';
import { fieldOf, layout, sizeOf, structAt, type StructOf, structsIn } from '../../formats/struct.ts';
import { quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { describeContents } from './contents.ts';
import { builtForTarget, builtForTriple } from './targets.ts';

const HEADER = layout("an offload binary's header", {
  magic: [4, 'Marks an offload binary.', 'hex'],
  version: [4, '1, which has one entry, or 2.'],
  size: [8, 'The size of this binary, with its header.'],
  entriesOffset: [8, 'Where its entries are.'],
  entries: [8, 'In version 1 the size of the entry; in version 2 the number of entries.'],
});

const ENTRY = layout("an offload binary's entry", {
  imageKind: [
    2,
    'What the image is.',
    { 0: 'unstated', 1: 'object', 2: 'bitcode', 3: 'cubin', 4: 'fatbin', 5: 'PTX', 6: 'SPIR-V' },
  ],
  offloadKind: [2, 'The offloading model.', { 1: 'OpenMP', 2: 'CUDA', 4: 'HIP, or SYCL in older releases', 8: 'SYCL' }],
  flags: [4, '0x1: it has no image.', 'hex'],
  stringsOffset: [8, 'Where its table of keys and values is.'],
  stringCount: [8, 'The number of keys.'],
  imageOffset: [8, 'Where the image is.'],
  imageSize: [8, "The image's size."],
});

const KEY_AND_VALUE = { keyOffset: [8, 'Where the key is.'], valueOffset: [8, 'Where the value is.'] } as const;
const STRING = layout('a key', KEY_AND_VALUE);
const SIZED_STRING = layout('a key', { ...KEY_AND_VALUE, valueSize: [8, "The value's size."] });
const METADATA_ONLY = 1;

/** They lie one after another, with zeros between them. */
export function describeOffloadBinaries(part: Part, section: ByteReader): void {
  do {
    if (signatureOf(section.bytes.subarray(section.position)) !== 'offload-binary')
      throw section.damaged("this is not an offload binary's magic number");
    const header = structAt(section, section.position, HEADER);
    const { version, size, entriesOffset, entries } = header.values;
    const about = "One target's code, with keys that describe it. clang-linker-wrapper collects these when it links.";
    const holder = part.add('bundle', 'Offload binary', header.bytes, { about }).struct(header);
    if (version !== 1 && version !== 2)
      throw fieldOf(header, 'version').damaged(`the version ${version} is not 1 or 2`);
    if (size < sizeOf(HEADER)) throw fieldOf(header, 'size').damaged('the binary is smaller than its header');
    const binary = section.part(size, 'an offload binary');
    holder.cover(binary);
    holder.attempt(() => {
      const table = binary.partAt(entriesOffset, (version === 1 ? 1 : entries) * sizeOf(ENTRY), 'the entries');
      for (const entry of structsIn(table, ENTRY)) describeEntry(holder, binary, entry, version);
    });
  } while (section.skipZeros());
}

function describeEntry(holder: Part, binary: ByteReader, entry: StructOf<typeof ENTRY>, version: number): void {
  const { flags, stringsOffset, stringCount, imageOffset, imageSize } = entry.values;
  const shape = version === 1 ? STRING : SIZED_STRING;
  const table = binary.partAt(stringsOffset, stringCount * sizeOf(shape), 'the table of keys');
  const pairs = Array.from(structsIn<string>(table, shape), (row) => {
    const { keyOffset = 0, valueOffset = 0, valueSize } = row.values;
    const key = binary.stringAt(keyOffset, 'a key');
    const value =
      valueSize === undefined
        ? binary.stringAt(valueOffset, 'a value')
        : binary.partAt(valueOffset, valueSize, 'a value');
    holder.survey.countPart();
    holder.survey.countBytes(key.remaining + value.remaining);
    return { row, key, value, name: decodeText(key.bytes) };
  });
  const textOf = (wanted: string): string =>
    decodeText(pairs.find(({ name }) => name === wanted)?.value.bytes ?? new Uint8Array()).replace(/\0$/, '');
  const [triple, architecture] = [textOf('triple'), textOf('arch')];
  const code = binary.partAt(imageOffset, imageSize, 'the image');
  const target = holder.add('target', [triple, architecture].filter(Boolean).join('-'), code).struct(entry);

  let owner = target;
  if ((flags & METADATA_ONLY) === 0) {
    const builtFor = builtForTarget(builtForTriple(triple).target, architecture);
    owner = target.add('image', 'Image', code, { builtFor });
    describeContents(owner, code);
  }
  const properties = owner.add('properties', 'Properties', table, {
    about: 'What the link needs to know of the image.',
  });
  for (const { row, key, value, name } of pairs) {
    properties
      .add('property', name, value, { summary: quoted(value.bytes) })
      .struct(row)
      .field('key', key, quoted(key.bytes), "The property's name.")
      .field('value', value, quoted(value.bytes), "The property's value.");
  }
}
