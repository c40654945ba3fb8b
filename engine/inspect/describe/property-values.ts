/** What the property sets of an image mean. */
import { type ByteReader, integersIn } from '../../formats/bytes.ts';
import { PROPERTY_TYPE } from '../../formats/descriptor.ts';
import { ARCHITECTURE_PROPERTY, ASPECT_NUMBERS, SETS } from '../../formats/property-sets.ts';
import { hexBytes, quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { describeContents } from './contents.ts';

const SPECIALIZATION = 'SYCL/specialization constants';
const REMOVED_ARGUMENTS = 'SYCL/kernel param opt';
const SHOWN_BYTES = 24;
const LONGEST_DECODED = 1024;

export const ABOUT_SETS: ReadonlyMap<string, string> = new Map([
  [SETS.requirements, 'What a device must have to run any kernel of the image.'],
  [SETS.metadata, 'Attributes of single kernels that their code does not keep.'],
  [SETS.miscellaneous, 'How the image was compiled.'],
  [SPECIALIZATION, "For each specialization constant, its scalars' ids, offsets and sizes."],
  [`${SPECIALIZATION} default values`, 'The values of the specialization constants that the program does not set.'],
  [REMOVED_ARGUMENTS, 'For each kernel, the arguments that it never uses, which the runtime then leaves out.'],
  ['SYCL/devicelib req mask', 'A bit for each device library that the runtime must link in.'],
  ['SYCL/assert used', 'The kernels that can fail an assertion.'],
  ['SYCL/kernel names', 'The kernels of the image.'],
  ['SYCL/exported symbols', 'The SYCL_EXTERNAL functions that other images may call.'],
  ['SYCL/imported symbols', 'The functions that another image must define.'],
  ['SYCL/device globals', "Each device_global's size, and whether it belongs to this image alone."],
  [
    SETS.image,
    "syclpad's own: the code's format, its constant data, and the same kernels as WebAssembly for the CPU and as IR for devices that generate code at run time.",
  ],
  [SETS.kernels, "syclpad's own: what the runtime must know to launch each kernel, as JSON."],
]);

export function describeValue(property: Part, set: string, type: number, value: ByteReader): void {
  if (set === SETS.image && (property.label === 'wasm' || property.label === 'kernelIr')) {
    describeContents(property, value, property.label === 'wasm' ? 'wasm' : 'llvm-ir');
    return;
  }
  const summary = valueSummary(set, property.label, type, value);
  property.learn({ summary });
  if (type !== PROPERTY_TYPE.integer && value.remaining > 0)
    property.field('contents', value, summary, "The property's value.");
}

function valueSummary(set: string, name: string, type: number, value: ByteReader): string {
  const { bytes } = value;
  if (type === PROPERTY_TYPE.integer) return integersIn(value, 4).join();
  if (type === PROPERTY_TYPE.string || name === ARCHITECTURE_PROPERTY) return quoted(bytes);
  const decoded = bytes.length <= LONGEST_DECODED ? decodeArray(set, name, value) : undefined;
  if (decoded) return decoded.join(', ') || 'none';
  return bytes.length === 0
    ? 'empty'
    : hexBytes(bytes.subarray(0, SHOWN_BYTES)) + (bytes.length > SHOWN_BYTES ? ' …' : '');
}

function decodeArray(set: string, name: string, value: ByteReader): readonly (string | number)[] | undefined {
  if (set === REMOVED_ARGUMENTS) {
    const bits = [...value.bytes].flatMap((byte) => Array.from({ length: 8 }, (_, bit) => (byte >> bit) & 1));
    return bits.flatMap((isRemoved, index) => (isRemoved ? `argument ${index}` : []));
  }
  const size = name.endsWith('uint64_t') ? 8 : 4;
  if (value.remaining % size !== 0) return undefined;
  const numbers = integersIn(value, size);
  if (set === SETS.requirements && name === 'aspects') {
    return numbers.map(
      (number) => Object.keys(ASPECT_NUMBERS).find((aspect) => ASPECT_NUMBERS[aspect] === number) ?? `aspect ${number}`,
    );
  }
  if (set === SPECIALIZATION) {
    return numbers.map((number, index) => `${['id', 'offset', 'size'][index % 3] ?? ''} ${number}`);
  }
  return name.includes('reqd_') || (set === SETS.image && name === 'relocations') ? numbers : undefined;
}
