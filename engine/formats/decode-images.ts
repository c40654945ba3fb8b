/** The runtime's view of an image section. */
import * as v from 'valibot';
import { getOrAdd } from '../get-or-add.ts';
import { type ByteReader, decodeText, integersIn } from './bytes.ts';
import type { DescriptorReader, ImageRecord } from './descriptor.ts';
import { ENTRY_KIND, readFatbin, withoutPadding } from './fatbin.ts';
import type { DeviceImage } from './image.ts';
import { openImageSection } from './image-section.ts';
import { readJson } from './json.ts';
import { KernelSchema } from './kernel-schema.ts';
import { ARCHITECTURE_PROPERTY, SETS } from './property-sets.ts';

const FormatSchema = v.picklist(['spirv', 'ptx', 'wgsl', 'wasm', 'none']);

export function decodeImages(contents: ByteReader): DeviceImage[] {
  const { descriptor, tables } = openImageSection(contents);
  const loader = new Loader();
  return Array.from(tables.images(descriptor), (record) => readImage(tables, record, loader));
}

/** Copies, so that posting an image to a worker does not take the whole file along. What images share is copied once. */
class Loader {
  private readonly copies = new Map<string, Uint8Array>();
  private readonly texts = new Map<number, string>();

  bytes({ start, end, bytes }: ByteReader): Uint8Array {
    return getOrAdd(this.copies, `${start}-${end}`, () => new Uint8Array(bytes));
  }

  text({ start, bytes }: ByteReader): string {
    return getOrAdd(this.texts, start, () => decodeText(bytes));
  }
}

function readImage(tables: DescriptorReader, record: ImageRecord, load: Loader): DeviceImage {
  const sets = new Map(
    Array.from(tables.propertySets(record), (set) => [tables.text(set, 'name'), [...tables.properties(set)]]),
  );
  const optional = (set: string, name: string): ByteReader | undefined => {
    const property = sets.get(set)?.find((candidate) => tables.text(candidate, 'name') === name);
    return property && tables.valueOf(property);
  };
  const required = (name: string): ByteReader => {
    const value = optional(SETS.image, name);
    if (!value) throw record.bytes.damaged(`an image lacks the property '${name}'`, 0);
    return value;
  };
  const format = load.text(required('format'));
  if (!v.is(FormatSchema, format)) throw required('format').damaged('an image has an unknown format');
  const code = tables.range(record, 'codeBegin', 'codeEnd');
  const architecture = optional(SETS.requirements, ARCHITECTURE_PROPERTY);
  const [wasm, kernelIr] = [optional(SETS.image, 'wasm'), optional(SETS.image, 'kernelIr')];
  return {
    target: tables.text(record, 'target'),
    ...(architecture && { architecture: load.text(architecture) }),
    format,
    code: load.bytes(format === 'ptx' ? ptxIn(code) : code),
    entries: Array.from(tables.entries(record), (entry) => load.text(tables.string(entry, 'name'))),
    kernels: (sets.get(SETS.kernels) ?? []).map((kernel) =>
      readJson(tables.valueOf(kernel), KernelSchema, "a kernel's description"),
    ),
    constants: { bytes: load.bytes(required('constants')), relocations: integersIn(required('relocations'), 4) },
    ...(wasm && { wasm: load.bytes(wasm) }),
    ...(kernelIr && { kernelIr: load.text(kernelIr) }),
  };
}

function ptxIn(fatbin: ByteReader): ByteReader {
  for (const { header, payload } of readFatbin(fatbin).entries) {
    if (header.values.kind === ENTRY_KIND.ptx) return withoutPadding(payload);
  }
  throw fatbin.damaged('the fatbin holds no PTX', 0);
}
