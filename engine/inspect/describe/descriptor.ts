/** Wrapped images, in DPC++'s programs and in ours. */
import { type ByteReader, DamageError, decodeText } from '../../formats/bytes.ts';
import type { DESCRIPTOR, DescriptorReader, ImageRecord } from '../../formats/descriptor.ts';
import { readJson } from '../../formats/json.ts';
import { KernelSchema } from '../../formats/kernel-schema.ts';
import { ARCHITECTURE_PROPERTY, SETS } from '../../formats/property-sets.ts';
import type { Struct, StructOf } from '../../formats/struct.ts';
import { getOrAdd } from '../../get-or-add.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { describeContents } from './contents.ts';
import { KernelList, kernelFacts } from './kernels.ts';
import { ABOUT_SETS, describeValue } from './property-values.ts';
import { builtForTarget, suggestTarget, targetLabel } from './targets.ts';

const ABOUT = {
  descriptor:
    'What the program hands to the SYCL runtime as it starts. The runtime chooses among these images for each kernel and device.',
  target: 'The images for one target, in the order in which the runtime meets them.',
  image: 'Linked device code, with the tables that the runtime needs in order to choose it and launch its kernels.',
  entries: "The image's entry table: the runtime looks a kernel up here, by name, without reading the code.",
  properties: 'Named values that the device link has worked out for the runtime.',
};

export function describeDescriptor(
  part: Part,
  descriptor: StructOf<typeof DESCRIPTOR>,
  tables: DescriptorReader,
): void {
  const describer = new ImageDescriber(part, tables);
  describer.addRecord(part.learn({ about: ABOUT.descriptor }), descriptor);
  for (const record of tables.images(descriptor)) part.attempt(() => describer.addImage(record));
}

class ImageDescriber {
  private lastTarget: Part | undefined;

  constructor(
    private readonly descriptor: Part,
    private readonly tables: DescriptorReader,
  ) {}

  addRecord(part: Part, record: Struct): Part {
    return part.struct(record, (pointer) => this.tables.offsetBehind(record, pointer));
  }

  addImage(record: ImageRecord): void {
    const { tables } = this;
    const code = tables.range(record, 'codeBegin', 'codeEnd');
    const [architecture] = this.values(record, SETS.requirements, ARCHITECTURE_PROPERTY);
    const builtFor = builtForTarget(tables.text(record, 'target'), architecture && decodeText(architecture.bytes));
    const label = targetLabel(builtFor);
    if (this.lastTarget?.label !== label)
      this.lastTarget = this.descriptor.add('target', label, code, { about: ABOUT.target });
    this.lastTarget.cover(code);

    const image = this.addRecord(this.lastTarget.add('image', 'Image', code, { builtFor, about: ABOUT.image }), record);
    for (const [pointer, name] of [
      ['target', 'target string'],
      ['compileOptions', 'options to compile'],
      ['linkOptions', 'options to link'],
    ] as const) {
      const text = tables.addressIn(record, pointer) === 0 ? undefined : tables.string(record, pointer);
      if (text?.remaining) image.field(name, text, quoted(text.bytes), "What the image's record points to.");
    }
    image.attempt(() => this.addEntries(image, record));
    this.addCode(image, record, code);
    image.attempt(() => this.addPropertySets(image, record));
  }

  /** The code gets a node of its own, so that the kernels found in it stay apart from those of the entry table. */
  private addCode(image: Part, record: ImageRecord, code: ByteReader): void {
    // Nothing in a shader says what it is.
    const [format] = this.values(record, SETS.image, 'format');
    const node = image.add('code', 'Code', code, { about: 'What the runtime hands to the driver of the device.' });
    describeContents(node, code, format && decodeText(format.bytes) === 'wgsl' ? 'wgsl' : undefined);
    const { content, builtFor, summary } = node.facts;
    image.learn({ content, summary });
    if (builtFor) suggestTarget(image, builtFor);
  }

  private addEntries(image: Part, record: ImageRecord): void {
    // Unnamed kernels of different files may have one name, and are then in the same order in both tables.
    const described = new Map<string, KernelInfo[]>();
    image.attempt(() => {
      for (const value of this.values(record, SETS.kernels)) {
        const kernel = readJson(value, KernelSchema, "a kernel's description");
        getOrAdd(described, kernel.name, () => []).push(kernel);
      }
    });
    const kernels = new KernelList(image, 'Kernels', ABOUT.entries);
    for (const entry of this.tables.entries(record)) {
      const nameBytes = this.tables.string(entry, 'name');
      const name = decodeText(nameBytes.bytes);
      const kernel = described.get(name)?.shift();
      const node = kernels.add(name, entry.bytes, kernel && kernelFacts(kernel));
      this.addRecord(node, entry).field(
        'kernel name',
        nameBytes,
        name,
        'The mangled name of a type: the lambda, or the class that names it.',
      );
    }
  }

  private addPropertySets(image: Part, record: ImageRecord): void {
    const { tables } = this;
    const table = tables.range(record, 'propertySetsBegin', 'propertySetsEnd');
    if (table.remaining === 0) return;
    const sets = image.add('properties', 'Properties', table, { about: ABOUT.properties });
    for (const set of tables.propertySets(record)) {
      const setName = tables.text(set, 'name');
      const about = ABOUT_SETS.get(setName);
      const group = this.addNamed(sets.add('properties', setName, tables.range(set, 'begin', 'end'), { about }), set);
      for (const property of tables.properties(set)) {
        const value = tables.valueOf(property);
        const node = this.addNamed(group.add('property', tables.text(property, 'name'), value, { about }), property);
        node.attempt(() => describeValue(node, setName, property.values.type, value));
      }
    }
  }

  private addNamed(part: Part, record: Struct<'name'>): Part {
    const name = this.tables.string(record, 'name');
    return this.addRecord(part, record).field('name string', name, quoted(name.bytes), 'What the record points to.');
  }

  /** The values in one of an image's sets, or those of one name. Damage is reported when the sets are listed. */
  private values(record: ImageRecord, wantedSet: string, wantedName?: string): ByteReader[] {
    const { tables } = this;
    const isNamed = (struct: Struct<'name'>, wanted: string): boolean => {
      const { bytes } = tables.string(struct, 'name');
      this.descriptor.survey.countBytes(struct.bytes.bytes.length + bytes.length);
      return decodeText(bytes) === wanted;
    };
    const found: ByteReader[] = [];
    try {
      for (const set of tables.propertySets(record)) {
        if (!isNamed(set, wantedSet)) continue;
        for (const property of tables.properties(set)) {
          if (wantedName !== undefined && !isNamed(property, wantedName)) continue;
          const value = tables.valueOf(property);
          this.descriptor.survey.countBytes(property.bytes.bytes.length + value.remaining);
          found.push(value);
        }
      }
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
    }
    return found;
  }
}
