/** The custom section that carries device images: a version, a JSON index, then the bytes that the index points to. */
import * as v from 'valibot';
import { errorAt } from '../diagnostic.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import { type ByteReader, concatBytes, decodeText, encodeText, littleEndian } from './bytes.ts';
import type { DeviceImage } from './image.ts';

export const IMAGE_SECTION = 'syclpad.images';
const VERSION = 1;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const blob = v.object({ offset: count, size: count });
type Blob = v.InferOutput<typeof blob>;

// Loose objects, so that an optional field added to KernelInfo is not lost on the way to the runtime.
const kernel: v.GenericSchema<unknown, KernelInfo> = v.looseObject({
  key: v.string(),
  name: v.string(),
  symbol: v.string(),
  location: v.optional(v.object({ file: v.string(), line: count, column: count })),
  argumentBytes: count,
  dimensions: v.picklist([1, 2, 3]),
  hasWorkGroups: v.boolean(),
  subGroupSize: count,
  requiresSubGroupSize: v.optional(v.boolean()),
  requiredWorkGroupSize: v.optional(v.tuple([count, count, count])),
  localBytesPerItem: count,
  localVariableBytes: v.optional(count),
  privateBytes: count,
  usesSubGroups: v.boolean(),
  writesMessages: v.boolean(),
  aspects: v.array(v.string()),
  memoryUse: v.looseObject({
    pointers: v.array(v.looseObject({ offset: count, reads: v.boolean(), writes: v.boolean() })),
    followsPointers: v.boolean(),
  }),
});

const indexEntry = v.object({
  target: v.string(),
  architecture: v.optional(v.string()),
  format: v.picklist(['spirv', 'ptx', 'wgsl', 'wasm', 'none']),
  code: blob,
  entries: v.array(v.string()),
  kernels: v.array(kernel),
  constants: v.object({ bytes: blob, relocations: v.array(count) }),
  wasm: v.optional(blob),
  kernelIr: v.optional(blob),
});
const index = v.pipe(v.string(), v.parseJson(), v.array(indexEntry));

export function encodeImages(images: readonly DeviceImage[]): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  // Images of several targets often share their companions, which are then stored once.
  const stored = new Map<Uint8Array | string, Blob>();
  const store = (content: Uint8Array | string): Blob => {
    const known = stored.get(content);
    if (known) return known;
    const bytes = typeof content === 'string' ? encodeText(content) : content;
    const place = { offset: size, size: bytes.length };
    stored.set(content, place);
    parts.push(bytes);
    size += bytes.length;
    return place;
  };
  const entries = images.map(({ code, constants, wasm, kernelIr, ...rest }): v.InferOutput<typeof indexEntry> => ({
    ...rest,
    entries: [...rest.entries],
    kernels: [...rest.kernels],
    code: store(code),
    constants: { bytes: store(constants.bytes), relocations: [...constants.relocations] },
    wasm: wasm && store(wasm),
    kernelIr: kernelIr === undefined ? undefined : store(kernelIr),
  }));
  const json = encodeText(JSON.stringify(entries));
  return concatBytes([littleEndian(VERSION, 4), littleEndian(json.length, 4), json, ...parts]);
}

export function decodeImages(section: ByteReader): DeviceImage[] {
  const version = section.integer(4, 'the version of the images');
  if (version !== VERSION) {
    throw errorAt(
      'damaged-file',
      `${section.fileName} holds images of version ${version}, and this syclpad reads version ${VERSION}: build it again`,
    );
  }
  const json = section.part(section.integer(4, 'the size of the image index'), 'the image index');
  const parsed = v.safeParse(index, decodeText(json.bytes));
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw json.damaged(`the image index is not valid (${v.getDotPath(issue) ?? 'as a whole'}: ${issue.message})`);
  }
  const blobs = section.part(section.remaining, 'the images');
  // Copies, so that posting an image to a worker does not take the whole file along.
  const load = ({ offset, size }: Blob): Uint8Array => new Uint8Array(blobs.partAt(offset, size, 'an image').bytes);
  return parsed.output.map(({ code, constants, wasm, kernelIr, ...rest }) => ({
    ...rest,
    code: load(code),
    constants: { bytes: load(constants.bytes), relocations: constants.relocations },
    ...(wasm && { wasm: load(wasm) }),
    ...(kernelIr && { kernelIr: decodeText(load(kernelIr)) }),
  }));
}
