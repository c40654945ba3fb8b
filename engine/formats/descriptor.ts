/** The tables that clang-offload-wrapper compiles into a program, and through which the runtime finds its images. */
import { type ByteReader, decodeText, hexadecimal } from './bytes.ts';
import { fieldOf, layout, readStruct, sizeOf, type Struct, type StructOf, structsIn } from './struct.ts';

export const SYCL_KIND = 4;
export const IMAGE_FORMAT = { unstated: 0, spirv: 2 } as const;
export const PROPERTY_TYPE = { integer: 1, bytes: 2, string: 3 } as const;
/** A byte array starts with its length in bits. */
export const BIT_COUNT_BYTES = 8;

const PADDING = 'Aligns the next field.';

export const DESCRIPTOR = layout('the descriptor', {
  version: [2, 'Always 1.'],
  imageCount: [2, 'The number of images in the table.'],
  padding: [4, PADDING],
  images: [8, 'The table of images.', 'pointer'],
  hostEntriesBegin: [8, 'Used by OpenMP alone.', 'pointer'],
  hostEntriesEnd: [8, 'Used by OpenMP alone.', 'pointer'],
});

const IMAGE_HEAD = {
  version: [2, 'The version of this record. Version 3 has no manifest.'],
  kind: [1, 'The offloading model.', { 4: 'SYCL' }],
  format: [
    1,
    'What the code is. The runtime looks at code whose format is unstated.',
    { 0: 'unstated', 1: 'native', 2: 'SPIR-V', 3: 'LLVM bitcode', 4: 'compressed' },
  ],
  padding: [4, PADDING],
  target: [8, 'The target string: all that a backend sees when it chooses among images.', 'pointer'],
  compileOptions: [8, "Options for the device driver's compiler.", 'pointer'],
  linkOptions: [8, "Options for the device driver's linker.", 'pointer'],
} as const;
const IMAGE_TAIL = {
  codeBegin: [8, "The start of the image's code.", 'pointer'],
  codeEnd: [8, "The end of the image's code.", 'pointer'],
  entriesBegin: [8, 'The start of the entry table, which names the kernels.', 'pointer'],
  entriesEnd: [8, 'The end of the entry table.', 'pointer'],
  propertySetsBegin: [8, 'The start of the table of property sets.', 'pointer'],
  propertySetsEnd: [8, 'The end of the table of property sets.', 'pointer'],
} as const;

export const IMAGE = layout("an image's record", {
  ...IMAGE_HEAD,
  manifestBegin: [8, 'Unused.', 'pointer'],
  manifestEnd: [8, 'Unused.', 'pointer'],
  ...IMAGE_TAIL,
});
const IMAGE_3 = layout(IMAGE.what, { ...IMAGE_HEAD, ...IMAGE_TAIL });

const ENTRY_NAME = [8, "The kernel's name, by which the host launches it.", 'pointer'] as const;

export const ENTRY = layout('an entry', {
  address: [8, 'Unused by SYCL.', 'pointer'],
  name: ENTRY_NAME,
  size: [8, 'Unused by SYCL.'],
  flags: [4, 'Unused by SYCL.', 'hex'],
  reserved: [4, 'Unused.'],
});
const VERSIONED_ENTRY = layout(ENTRY.what, {
  reserved: [8, 'Always 0.'],
  version: [2, 'Always 1.'],
  kind: [2, 'The offloading model.', { 4: 'SYCL', 8: 'SYCL' }],
  flags: [4, 'Unused by SYCL.', 'hex'],
  address: [8, 'Unused by SYCL.', 'pointer'],
  name: ENTRY_NAME,
  size: [8, 'Unused by SYCL.'],
  data: [8, 'Unused by SYCL.'],
  auxiliary: [8, 'Unused by SYCL.', 'pointer'],
});

export const PROPERTY_SET = layout('a property set', {
  name: [8, "The set's name.", 'pointer'],
  begin: [8, 'The start of its properties.', 'pointer'],
  end: [8, 'The end of its properties.', 'pointer'],
});

export const PROPERTY = layout('a property', {
  name: [8, "The property's name.", 'pointer'],
  value: [8, 'The value, or null for an integer.', 'pointer'],
  type: [4, 'What the value is.', { 1: 'integer', 2: 'byte array', 3: 'string' }],
  padding: [4, PADDING],
  size: [8, "The value's size, or an integer itself."],
});

export type ImageRecord = StructOf<typeof IMAGE_3>;

/** How a file's pointers lead to its bytes. */
export interface AddressSpace {
  /** What a pointer holds once the file is loaded, given its offset in the file and what is stored there. */
  relocate(offset: number, stored: number): number;
  /** The bytes from an address to the end of the stretch that holds it. */
  bytesAt(address: number): ByteReader | undefined;
}

/** Follows the pointers of one file's tables. */
export class DescriptorReader {
  constructor(private readonly addresses: AddressSpace) {}

  *images(descriptor: StructOf<typeof DESCRIPTOR>): Generator<ImageRecord> {
    for (let index = 0, table: ByteReader | undefined; index < descriptor.values.imageCount; index++) {
      table ??= this.follow(descriptor, 'images');
      const version = table.from(table.position, IMAGE.what).integer(2, IMAGE.what);
      if (version < 1 || version > 3) throw table.damaged(`an image's record has the unknown version ${version}`);
      yield version === 3 ? readStruct(table, IMAGE_3) : readStruct(table, IMAGE);
    }
  }

  *entries(image: ImageRecord): Generator<Struct<'name'>> {
    const table = this.range(image, 'entriesBegin', 'entriesEnd');
    if (table.remaining === 0) return;
    // Nothing states the layout. The new one has a version and a kind in place of the name, and its name in place of the flags.
    const first = readStruct(table.from(0, ENTRY.what), ENTRY);
    const isVersioned =
      table.remaining % sizeOf(VERSIONED_ENTRY) === 0 &&
      [0x40001, 0x80001].includes(first.values.name) &&
      this.addressIn(first, 'flags') !== 0;
    yield* isVersioned ? structsIn(table, VERSIONED_ENTRY) : structsIn(table, ENTRY);
  }

  propertySets(image: ImageRecord): Iterable<StructOf<typeof PROPERTY_SET>> {
    return structsIn(this.range(image, 'propertySetsBegin', 'propertySetsEnd'), PROPERTY_SET);
  }

  properties(set: StructOf<typeof PROPERTY_SET>): Iterable<StructOf<typeof PROPERTY>> {
    return structsIn(this.range(set, 'begin', 'end'), PROPERTY);
  }

  /** A byte array comes without its bit count, and a string without its zero. */
  valueOf(property: StructOf<typeof PROPERTY>): ByteReader {
    const { type, size } = property.values;
    switch (type) {
      case PROPERTY_TYPE.integer:
        return fieldOf(property, 'size').partAt(0, 4, 'an integer');
      case PROPERTY_TYPE.bytes:
        return this.follow(property, 'value').partAt(0, size, 'a byte array').from(BIT_COUNT_BYTES, 'a byte array');
      case PROPERTY_TYPE.string:
        return this.string(property, 'value');
      default:
        throw fieldOf(property, 'type').damaged(`a property has the unknown type ${type}`);
    }
  }

  addressIn<Name extends string>(struct: Struct<Name>, pointer: NoInfer<Name>): number {
    return this.addresses.relocate(fieldOf(struct, pointer).start, struct.values[pointer]);
  }

  /** Undefined for a null pointer, and for one that leads out of the file. */
  offsetBehind<Name extends string>(struct: Struct<Name>, pointer: NoInfer<Name>): number | undefined {
    return this.bytesBehind(this.addressIn(struct, pointer))?.start;
  }

  private bytesBehind(address: number): ByteReader | undefined {
    return address === 0 ? undefined : this.addresses.bytesAt(address);
  }

  private follow<Name extends string>(struct: Struct<Name>, pointer: NoInfer<Name>): ByteReader {
    const address = this.addressIn(struct, pointer);
    const bytes = this.bytesBehind(address);
    if (bytes) return bytes;
    throw fieldOf(struct, pointer).damaged(
      `${struct.layout.what} points to ${hexadecimal(address)}, which is not in the file`,
    );
  }

  string<Name extends string>(struct: Struct<Name>, pointer: NoInfer<Name>): ByteReader {
    return this.follow(struct, pointer).stringAt(0, 'a string');
  }

  text<Name extends string>(struct: Struct<Name>, pointer: NoInfer<Name>): string {
    return decodeText(this.string(struct, pointer).bytes);
  }

  /** An empty range may be a pair of null pointers, and is then placed at the first of them. */
  range<Name extends string>(struct: Struct<Name>, begin: NoInfer<Name>, end: NoInfer<Name>): ByteReader {
    const size = this.addressIn(struct, end) - this.addressIn(struct, begin);
    const bytes = size === 0 ? fieldOf(struct, begin) : this.follow(struct, begin);
    if (size < 0 || size > bytes.remaining) {
      throw fieldOf(struct, end).damaged(
        `${struct.layout.what} gives ${size} bytes to what starts at offset ${bytes.start}`,
      );
    }
    return bytes.partAt(0, size, struct.layout.what);
  }
}
