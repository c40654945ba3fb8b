/** The custom section that carries device images: DPC++'s tables, whose pointers are offsets from the section's start. */
import { errorAt } from '../diagnostic.ts';
import { getOrAdd } from '../get-or-add.ts';
import { roundUp } from '../ir/types.ts';
import { type ByteReader, concatBytes, encodeText, littleEndian } from './bytes.ts';
import {
  BIT_COUNT_BYTES,
  DESCRIPTOR,
  DescriptorReader,
  ENTRY,
  IMAGE,
  IMAGE_FORMAT,
  PROPERTY,
  PROPERTY_SET,
  PROPERTY_TYPE,
  SYCL_KIND,
} from './descriptor.ts';
import type { DeviceImage } from './image.ts';
import { newerFormat } from './newer.ts';
import { propertySetsOf, type PropertyValue } from './property-sets.ts';
import { fieldOf, layout, readStruct, sizeOf, type Struct, type StructOf, writeStruct } from './struct.ts';
import { wrappedCode } from './wrapped-code.ts';

export const IMAGE_SECTION = 'syclpad.images';
const VERSION = 2;
const ALIGNMENT = 8;
const MOST_IMAGES = 0xffff;

const HEADER = layout("the image section's header", {
  version: [4, "The version of syclpad's image section."],
  size: [4, 'The size of the section, from this header on.'],
});

export interface ImageSection {
  readonly header: Struct;
  readonly descriptor: StructOf<typeof DESCRIPTOR>;
  readonly tables: DescriptorReader;
}

export function encodeImages(images: readonly DeviceImage[]): Uint8Array {
  if (images.length > MOST_IMAGES) throw errorAt('link', `a program can hold at most ${MOST_IMAGES} device images`);
  const table = sizeOf(HEADER) + sizeOf(DESCRIPTOR);
  const heap = new Heap(table + images.length * sizeOf(IMAGE));
  const records = images.map((image) => writeImage(heap, image));
  return concatBytes([
    writeStruct(HEADER, { version: VERSION, size: heap.end }),
    writeStruct(DESCRIPTOR, { version: 1, imageCount: images.length, images: table }),
    ...records,
    ...heap.parts,
  ]);
}

function writeImage(heap: Heap, image: DeviceImage): Uint8Array {
  const [target, noOptions] = [heap.string(image.target), heap.string('')];
  const [codeBegin, codeEnd] = heap.add([wrappedCode(image)]);
  const [entriesBegin, entriesEnd] = heap.add(
    image.entries.map((name) => writeStruct(ENTRY, { name: heap.string(name) })),
  );
  const sets = propertySetsOf(image).map(([name, properties]) => {
    const [begin, end] = heap.add(properties.map(([key, value]) => writeProperty(heap, key, value)));
    return writeStruct(PROPERTY_SET, { name: heap.string(name), begin, end });
  });
  const [propertySetsBegin, propertySetsEnd] = heap.add(sets);
  return writeStruct(IMAGE, {
    version: 2,
    kind: SYCL_KIND,
    format: image.format === 'spirv' ? IMAGE_FORMAT.spirv : IMAGE_FORMAT.unstated,
    ...{ target, compileOptions: noOptions, linkOptions: noOptions },
    ...{ codeBegin, codeEnd, entriesBegin, entriesEnd, propertySetsBegin, propertySetsEnd },
  });
}

function writeProperty(heap: Heap, key: string, value: PropertyValue): Uint8Array {
  const name = heap.string(key);
  if (typeof value === 'number') return writeStruct(PROPERTY, { name, type: PROPERTY_TYPE.integer, size: value });
  const [start, end] = heap.share(value);
  const type = typeof value === 'string' ? PROPERTY_TYPE.string : PROPERTY_TYPE.bytes;
  return writeStruct(PROPERTY, { name, value: start, type, size: end - start });
}

/** What the tables point to. */
class Heap {
  readonly parts: Uint8Array[] = [];
  private readonly shared = new Map<Uint8Array | string, [number, number]>();

  constructor(public end: number) {}

  add(parts: readonly Uint8Array[]): [begin: number, end: number] {
    const [begin, bytes] = [roundUp(this.end, ALIGNMENT), concatBytes(parts)];
    this.parts.push(new Uint8Array(begin - this.end), bytes);
    this.end = begin + bytes.length;
    return [begin, this.end];
  }

  /** Images of several targets often have the same names and companions, which are then stored once. */
  share(value: Uint8Array | string): [begin: number, end: number] {
    return getOrAdd(this.shared, value, () =>
      this.add(
        typeof value === 'string'
          ? [encodeText(`${value}\0`)]
          : [littleEndian(8 * value.length, BIT_COUNT_BYTES), value],
      ),
    );
  }

  string(text: string): number {
    return this.share(text)[0];
  }
}

export function openImageSection(contents: ByteReader): ImageSection {
  const section = contents.from(contents.position, 'the image section');
  const header = readStruct(section, HEADER);
  const { version, size } = header.values;
  if (version > VERSION) {
    throw newerFormat(section.fileName, `its images are of version ${version}, and this one reads version ${VERSION}`);
  }
  if (version < VERSION) throw section.damaged(`no release has written images of version ${version}`, 0);
  if (size !== section.bytes.length)
    throw fieldOf(header, 'size').damaged('the image section is not of the size that it states');
  const tables = new DescriptorReader({
    relocate: (_offset, stored) => stored,
    bytesAt: (address) => (address <= size ? section.from(address, 'the image section') : undefined),
  });
  return { header, descriptor: readStruct(section, DESCRIPTOR), tables };
}
