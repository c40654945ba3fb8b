import { describe, expect, it } from 'vitest';
import { archiveOf, EMPTY_OBJECT, fatObject } from '../../tests/support/formats.ts';
import { DiagnosticError } from '../diagnostic.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { writeBundle } from './bundle.ts';
import { concatBytes, encodeText } from './bytes.ts';
import { readExecutable, writeExecutable } from './executable.ts';
import type { DeviceImage } from './image.ts';
import { isExecutable, readObjects, writeImageObject } from './object-file.ts';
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

  it('stores once what images share', () => {
    expect(bytes.filter((byte) => byte === 7).length).toBeLessThan(2 * image.wasm.length);
  });

  it("names the offset and the field of a kernel's bad description", () => {
    expect(() => readExecutable(replaced('"dimensions":2', '"dimensions":9'), 'a.out')).toThrow(
      `a.out is damaged at offset ${Buffer.from(bytes).indexOf('{"key"')}: a kernel's description is not valid (dimensions`,
    );
  });

  it('of another version asks to be built again', () => {
    expect(() => readExecutable(replaced('images\x02', 'images\x03'))).toThrow(/version 3.*build it again/);
  });
});

describe('a bundle', () => {
  it("has the bytes that clang-offload-bundler's format asks for", () => {
    const u64 = (value: number) => String.fromCharCode(value).padEnd(8, '\0');
    expect(Buffer.from(writeBundle([{ id: 'host-x', bytes: encodeText('abc') }])).toString('latin1')).toBe(
      `__CLANG_OFFLOAD_BUNDLE__${u64(1)}${u64(62)}${u64(3)}${u64(6)}host-xabc`,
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

it('counts the offset of damage in a member from the start of the archive', () => {
  expect(() => readObjects(archiveOf({ 'a.o/': fatObject('wgsl').subarray(0, 30) }), 'lib.a')).toThrow(
    'lib.a is damaged at offset 68: the header needs 32 bytes, and 30 are left',
  );
});

it.each([
  ['an executable', bytes, (file: Uint8Array) => readExecutable(file)],
  ['an archive', archive, (file: Uint8Array) => readObjects(file, 'lib.a')],
])('gives nothing worse than a message for %s that is cut short or has a wrong byte', (_, whole, read) => {
  const damaged = [...whole.keys()].flatMap((at) => [whole.subarray(0, at), whole.with(at, 0xff)]);
  const errors = damaged.flatMap((file) => {
    try {
      read(file);
      return [];
    } catch (error) {
      return [error];
    }
  });
  expect(errors.length).toBeGreaterThan(whole.length);
  expect(errors.filter((error) => !(error instanceof DiagnosticError))).toEqual([]);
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
