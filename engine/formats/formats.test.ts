import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { archiveOf, EMPTY_OBJECT, fatObject } from '../../tests/support/formats.ts';
import { bytesLike, fuzz } from '../../tests/support/fuzz.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { writeArchive } from './archive-writer.ts';
import { bundleEntries, writeBundle } from './bundle.ts';
import { ByteReader, concatBytes, encodeText } from './bytes.ts';
import { readExecutable, writeExecutable } from './executable.ts';
import type { DeviceImage } from './image.ts';
import { isExecutable, readObjects, writeFatObject, writeImageObject } from './object-file.ts';
import { irSymbols } from './symbols.ts';
import { WASM_HEADER } from './wasm-sections.ts';

const image: DeviceImage = {
  target: 'spir64',
  format: 'none',
  code: new Uint8Array(),
  wasm: new Uint8Array(300).fill(7),
  kernelIr: 'define void @k() ; π',
  constants: { bytes: Uint8Array.of(1, 2, 3, 4), relocations: [0] },
  entries: ['_ZTS1K'],
  kernels: [
    {
      key: 'k@1',
      name: '_ZTS1K',
      symbol: 'k',
      argumentBytes: 8,
      dimensions: 2,
      hasWorkGroups: true,
      subGroupSize: 32,
      requiredWorkGroupSize: [8, 8, 1],
      localBytesPerItem: 0,
      privateBytes: 16,
      usesSubGroups: false,
      writesMessages: false,
      aspects: ['fp64'],
      memoryUse: { pointers: [{ offset: 0, reads: true, writes: false }], followsPointers: false },
    },
  ],
};
const executable = {
  program: WASM_HEADER,
  toolchain: DEFAULT_TOOLCHAIN,
  images: [image, { ...image, target: 'spir64_gen', architecture: 'pvc' }],
};
const bytes = writeExecutable(executable);
const replaced = (from: string, to: string) =>
  Uint8Array.from(Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1'));

describe('an executable', () => {
  it('is a wasm module, and reads back as it was written', () => {
    expect(WebAssembly.validate(bytes)).toBe(true);
    expect(isExecutable(bytes, 'a.out')).toBe(true);
    expect(readExecutable(bytes)).toEqual(executable);
  });

  it('gives back any images', () => {
    const text = fc.string({ unit: 'grapheme' }).filter((each) => !each.includes('\0'));
    const constants = fc.record({ bytes: fc.uint8Array(), relocations: fc.array(fc.nat()) });
    const format = fc.constantFrom('spirv', 'wgsl', 'wasm');
    const varied = fc.record({
      target: text,
      format,
      code: fc.uint8Array(),
      kernelIr: text,
      entries: fc.array(text),
      constants,
    });
    fc.assert(
      fc.property(fc.array(varied, { maxLength: 4 }), (all) => {
        const whole = { ...executable, images: all.map((parts) => ({ ...image, ...parts })) };
        expect(readExecutable(writeExecutable(whole))).toEqual(whole);
      }),
    );
  });

  it('stores once what images share', () => {
    expect(bytes.filter((byte) => byte === 7).length).toBeLessThan(2 * image.wasm.length);
  });

  it("names the offset and the field of a kernel's bad description", () => {
    expect(() => readExecutable(replaced('"dimensions":2', '"dimensions":9'), 'a.out')).toThrow(
      `a.out is damaged at offset ${Buffer.from(bytes).indexOf('{"key"')}: a kernel's description is not valid (dimensions`,
    );
  });

  it.each([
    ['images\x02', 'images\x03', 'its images are of version 3'],
    ['dpcpp-2025.3', 'dpcpp-2031.1', 'it was linked with "dpcpp-2031.1"'],
  ])('of a newer version is refused as such', (from, to, evidence) => {
    expect(() => readExecutable(replaced(from, to), 'a.out')).toThrow(
      `a.out comes from a newer version of syclpad: ${evidence}`,
    );
  });
});

describe('a bundle', () => {
  it("has the bytes that clang-offload-bundler's format asks for", () => {
    const u64 = (value: number) => String.fromCharCode(value).padEnd(8, '\0');
    expect(Buffer.from(writeBundle([{ id: 'host-x', bytes: encodeText('abc') }])).toString('latin1')).toBe(
      `__CLANG_OFFLOAD_BUNDLE__${u64(1)}${u64(62)}${u64(3)}${u64(6)}host-xabc`,
    );
  });

  it('gives back any entries', () => {
    const entry = fc.record({ id: fc.stringMatching(/^[!-~]{1,60}$/), bytes: fc.uint8Array() });
    fc.assert(
      fc.property(fc.uniqueArray(entry, { selector: ({ id }) => id }), (entries) => {
        const read = [...bundleEntries(new ByteReader(writeBundle(entries), 'a.o'))];
        expect(read.map(({ id, contents }) => ({ id, bytes: contents.bytes }))).toEqual(entries);
      }),
    );
  });

  it('gives back its host object and device IR', () => {
    const [object] = readObjects(fatObject('wgsl', 'native_cpu'), 'a.o');
    expect(object.host).toEqual(EMPTY_OBJECT);
    expect([...object.deviceIr]).toEqual([
      ['wgsl', '; for wgsl'],
      ['native_cpu', '; for native_cpu'],
    ]);
  });

  it("is refused when it holds another toolchain's code", () => {
    const bundle = writeBundle([{ id: 'sycl-spir64', bytes: Uint8Array.of(0x42, 0x43, 0xc0, 0xde) }]);
    expect(() => readObjects(bundle, 'a.o')).toThrow("the entry 'sycl-spir64' of a.o is LLVM bitcode");
  });
});

const archive = archiveOf({
  '/': '\0\0\0\0',
  '//': 'a-rather-long-name.o/\n',
  'a.o/': fatObject('wgsl'),
  '/0': writeImageObject([image]),
  '#1/8': concatBytes([encodeText('bsd.o\0\0\0'), EMPTY_OBJECT]),
});

it("reads an archive with GNU's and BSD's names", () => {
  expect(readObjects(archive, 'lib.a')).toMatchObject([
    { name: 'lib.a(a.o)', host: EMPTY_OBJECT },
    { name: 'lib.a(a-rather-long-name.o)', images: [image] },
    { name: 'lib.a(bsd.o)', host: EMPTY_OBJECT },
  ]);
});

it('gives back any objects that were put into an archive', () => {
  const targets = fc.subarray(['spir64', 'wgsl', 'nvptx64-nvidia-cuda-sm_80']);
  const member = fc.tuple(fc.stringMatching(/^[\w é#.-]{1,40}$/), targets, fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.array(member), (members) => {
      const objects = members.map(([stem, all, ir]) => ({
        name: `${stem}.o`,
        deviceIr: new Map(all.map((target) => [target, `;${ir}`])),
      }));
      const written = writeArchive(
        objects.map(({ name, deviceIr }) => ({ name, bytes: writeFatObject(EMPTY_OBJECT, deviceIr) })),
      );
      expect(readObjects(written, 'a')).toEqual(
        objects.map(({ name, deviceIr }) => ({ name: `a(${name})`, deviceIr, host: EMPTY_OBJECT, images: [] })),
      );
    }),
  );
});

it('counts the offset of damage in a member from the start of the archive', () => {
  expect(() => readObjects(archiveOf({ 'a.o/': fatObject('wgsl').subarray(0, 30) }), 'lib.a')).toThrow(
    'lib.a is damaged at offset 68: the header needs 32 bytes, and 30 are left',
  );
});

it('gives nothing worse than a message for a damaged executable or archive', async () => {
  await fuzz('executables to run', bytesLike(bytes), { runs: 2000 }, (file) => readExecutable(file));
  await fuzz('archives to link', bytesLike(archive), { runs: 2000 }, (file) => readObjects(file, 'lib.a'));
});

it("finds what a module's IR offers and needs", () => {
  const ir = [
    '@table = constant i32 1',
    '@own = internal constant i32 1',
    '@other = external global i32',
    'define hidden noundef i32 @f(i32 %0) {',
    'define internal void @g() {',
    'declare void @"h 2"(ptr)',
  ].join('\n');
  expect(irSymbols(ir)).toEqual({ defined: ['f', 'table'], needed: ['"h 2"', 'other'] });
});
