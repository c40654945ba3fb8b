/** Files of the real toolchains, and ELF files of the shapes that their linkers write. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { concatBytes, encodeText } from '../../engine/formats/bytes.ts';
import type { DeviceImage } from '../../engine/formats/image.ts';
import { encodeImages } from '../../engine/formats/image-section.ts';
import { writeImageObject } from '../../engine/formats/object-file.ts';
import { loadInspector } from '../../engine/inspect/inspect-bytes.ts';
import { descendants } from '../../engine/inspect/tree.ts';

const inspectBytes = await loadInspector();

const REAL_FILES = join(import.meta.dirname, '../cases/formats');

export function realFile(name: string) {
  return new Uint8Array(readFileSync(join(REAL_FILES, name)));
}

/** Little-endian numbers, each after its size. */
export function numbers(...fields: (readonly [size: number, value: number])[]) {
  return concatBytes(fields.map(([size, value]) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer, 0, size)));
}

const DATA_OFFSET = 128;

/**
 * The tables of `images` in an ELF file without symbols. An executable stores its pointers, a position-independent one
 * leaves them to relocations by address, and an object to relocations against its section's symbol.
 */
export function elfWith(images: DeviceImage[], kind: 'executable' | 'pie' | 'object') {
  const data = encodeImages(images);
  const wrapped = writeImageObject(images);
  const tablesStart = wrapped.length - data.length;
  const pointers = descendants(inspectBytes(wrapped, 'a.o').root)
    .flatMap(({ fields }) => fields)
    .flatMap(({ span, pointsTo }) =>
      pointsTo === undefined ? [] : [[span.start - tablesStart, pointsTo - tablesStart]],
    );

  const address = { executable: 0x400000, pie: 0x2000, object: 0 }[kind];
  const relocations = pointers.flatMap(([at, target]) => {
    data.set(numbers([8, kind === 'executable' ? address + target : 0]), at);
    const [type, symbol] = kind === 'object' ? [1, 1] : [8, 0];
    return kind === 'executable' ? [] : numbers([8, address + at], [4, type], [4, symbol], [8, address + target]);
  });
  const sections = [
    { name: 1, type: 1, flags: 2, link: 0, info: 0, bytes: data },
    { name: 9, type: 4, flags: 0, link: 3, info: 1, bytes: concatBytes(relocations) },
    {
      name: 15,
      type: 2,
      flags: 0,
      link: 4,
      info: 0,
      bytes: concatBytes([new Uint8Array(28), numbers([2, 3], [2, 1], [8, 0], [8, 0])]),
    },
    { name: 23, type: 3, flags: 0, link: 0, info: 0, bytes: encodeText('\0.rodata\0.rela\0.symtab\0.strtab\0') },
  ];
  let end = DATA_OFFSET;
  const headers = sections.map(({ name, type, flags, link, info, bytes: { length } }) => {
    end += length;
    return numbers(
      [4, name],
      [4, type],
      [8, flags],
      [8, flags ? address : 0],
      [8, end - length],
      [8, length],
      [4, link],
      [4, info],
      [8, 8],
      [8, 0],
    );
  });
  const type = { object: 1, executable: 2, pie: 3 }[kind];
  return concatBytes([
    encodeText('\x7fELF\x02\x01\x01'.padEnd(16, '\0')),
    numbers(
      [2, type],
      [2, 62],
      [4, 1],
      [8, 0],
      [8, 64],
      [8, end],
      [4, 0],
      [2, 64],
      [2, 56],
      [2, 1],
      [2, 64],
      [2, 5],
      [2, 4],
    ),
    numbers(
      [4, 1],
      [4, 4],
      [8, DATA_OFFSET],
      [8, address],
      [8, address],
      [8, data.length],
      [8, data.length],
      [8, 8],
      [8, 0],
    ),
    ...sections.map(({ bytes }) => bytes),
    new Uint8Array(64),
    ...headers,
  ]);
}

const KERNEL = {
  key: 'fill@1',
  name: '_ZTS4Fill',
  symbol: '_Z4fillPi',
  argumentBytes: 8,
  dimensions: 2,
  hasWorkGroups: true,
  subGroupSize: 32,
  requiredWorkGroupSize: [4, 8, 1],
  localBytesPerItem: 0,
  privateBytes: 0,
  usesSubGroups: false,
  writesMessages: false,
  aspects: ['fp64'],
  memoryUse: { pointers: [], followsPointers: false },
} as const;

const COMMON = { entries: [KERNEL.name], kernels: [KERNEL], constants: { bytes: Uint8Array.of(7), relocations: [] } };

/** Real code, in images of ours. */
export const SAMPLE_IMAGES: DeviceImage[] = [
  { ...COMMON, target: 'spir64', format: 'spirv', code: realFile('kernels.spv') },
  {
    ...COMMON,
    target: 'nvptx64',
    architecture: 'sm_90',
    format: 'ptx',
    code: realFile('ptx.fatbin')
      .subarray(96)
      .filter((byte) => byte !== 0),
  },
];
