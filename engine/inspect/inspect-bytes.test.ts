import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { archiveOf, EMPTY_OBJECT, fatObject } from '../../tests/support/formats.ts';
import { bytesLike, fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { elfWith, numbers, realFile, SAMPLE_IMAGES } from '../../tests/support/real-files.ts';
import { writeBundle } from '../formats/bundle.ts';
import { concatBytes, decodeText, encodeText } from '../formats/bytes.ts';
import { readExecutable, writeExecutable } from '../formats/executable.ts';
import { writeFatbin } from '../formats/fatbin.ts';
import { WASM_HEADER } from '../formats/wasm-sections.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { codeOf, codeRequest } from './code-request.ts';
import { disassemble } from './disassemble.ts';
import { loadInspector } from './inspect-bytes.ts';
import { listImages } from './list-images.ts';
import { printTree } from './print.ts';
import { bytesOf, bytesOfSpace, descendants } from './tree.ts';

const inspectBytes = await loadInspector();

const md5 = (bytes: Uint8Array) => createHash('md5').update(bytes).digest();
const KERNELS = ['_ZTSN4sycl3_V16detail19__pf_kernel_wrapperI10StoreIndexEE', '_ZTS10StoreIndex'];
/** Of what clang-offload-bundler, clang-offload-packager and cuobjdump extract. */
const HASHES = { spir: '200aa784', cpu: '40777ff9', nvptx: 'fdae1b85', cubin: 'cb9cd45c', ptx: 'c4a8903b' };

function images(bytes: Uint8Array) {
  const file = inspectBytes(bytes, 'a');
  expect(file.problems).toEqual([]);
  return listImages(file);
}

const brief = (bytes: Uint8Array) =>
  images(bytes).map(({ target, architecture, format, code }) =>
    [target, architecture, format, md5(code).toString('hex', 0, 4)].filter(Boolean).join(' '),
  );
const messages = (bytes: Uint8Array) => inspectBytes(bytes, 'a').problems.map(({ message }) => message);

const [, , { code: bitcode }] = images(realFile('fat.o'));
const bundle = writeBundle([{ id: 'sycl-nvptx64-nvidia-cuda--sm_90', bytes: bitcode }]);
const zlibBundle = (inner: Uint8Array, size = inner.length) =>
  concatBytes([encodeText('CCOB'), numbers([2, 1], [2, 0], [4, size]), md5(inner).subarray(0, 8), deflateSync(inner)]);
const NVPTX = [`nvptx64 sm_90 llvm-bc ${HASHES.nvptx}`];
const FAT = [`spir64 llvm-bc ${HASHES.spir}`, `spir64_x86_64 llvm-bc ${HASHES.cpu}`, ...NVPTX];
const CUDA = [`nvptx64 sm_90 cubin ${HASHES.cubin}`, `nvptx64 sm_90 ptx ${HASHES.ptx}`];
const IR = 'target triple = "spir64"\ndefine spir_kernel void @k() {\n}\ndefine spir_func void @f() {\n}\n';
const textBundle = encodeText(
  `\n; __CLANG_OFFLOAD_BUNDLE____START__ sycl-spir64-unknown-unknown\n${IR}\n; __CLANG_OFFLOAD_BUNDLE____END__ sycl-spir64-unknown-unknown\n`,
);
const archive = archiveOf({
  '//': 'a-rather-long-name.o/\n',
  'host.o/': EMPTY_OBJECT,
  '/0': realFile('compressed-3.bundle'),
});
const ours = { program: WASM_HEADER, images: SAMPLE_IMAGES, toolchain: DEFAULT_TOOLCHAIN };
const executable = writeExecutable(ours);

describe('the real toolchains’ files', () => {
  it.each([
    ['fat.o', FAT],
    ['new-driver.o', [`spir64 llvm-bc ${HASHES.spir}`]],
    ['compressed-2.bundle', NVPTX],
    ['compressed-3.bundle', NVPTX],
    ['zstd.fatbin', CUDA],
    ['lz4.fatbin', CUDA],
  ])('%s gives the bytes that the real tools extract, and cannot be linked', (name, expected) => {
    expect(brief(realFile(name))).toEqual(expected);
    expect(inspectBytes(realFile(name), name).linkRefusal).toContain('can be inspected but not linked');
  });

  it('finds the kernels in each kind of code', () => {
    const kernels = (bytes: Uint8Array) => images(bytes).map((image) => image.kernels);
    expect(kernels(realFile('fat.o'))).toEqual([KERNELS, KERNELS, KERNELS]);
    expect(kernels(realFile('kernels.spv'))).toEqual([KERNELS]);
    expect(kernels(realFile('lz4.fatbin'))).toEqual([
      ['_Z4fillPi', 'scale'],
      ['scale', '_Z4fillPi'],
    ]);
    expect(kernels(textBundle)).toEqual([['k']]);
  });

  it('reads a bundle that is binary, text, or of the first compressed version', () => {
    expect(brief(bundle)).toEqual(NVPTX);
    expect(brief(zlibBundle(bundle))).toEqual(NVPTX);
    expect(decodeText(images(textBundle)[0].code)).toBe(IR);
  });

  it('reads who wrote bitcode, bare or wrapped', () => {
    const wrapped = concatBytes([numbers([4, 0x0b17c0de], [4, 0], [4, 20], [4, bitcode.length], [4, 0]), bitcode]);
    const [{ node, kernels }] = images(wrapped);
    expect(kernels).toEqual(KERNELS);
    expect(Object.fromEntries(node.fields.map(({ name, value }) => [name, value]))).toMatchObject({
      producer: expect.stringContaining('DPCPP'),
      triple: 'nvptx64-nvidia-cuda',
      'source file': 'index-write.cpp',
    });
  });

  it("names an archive's members, and refuses a thin one", () => {
    expect(images(archive)).toMatchObject([{ object: 'a(a-rather-long-name.o)', fileName: 'a-0-nvptx64-sm_90.bc' }]);
    expect(messages(encodeText('!<thin>\n'))).toEqual([expect.stringContaining('holds only the paths of its members')]);
  });
});

describe('wrapped images', () => {
  it('put PTX in the fatbin that fatbinary writes, and the runtime takes it from there', () => {
    const { code } = SAMPLE_IMAGES[1];
    expect(writeFatbin(code, 'sm_90')).toEqual(realFile('ptx.fatbin'));
    expect(readExecutable(executable)).toEqual(ours);
    expect(Buffer.from(executable).toString('latin1').split('.version 9.0')).toHaveLength(2);
  });

  it.each([
    ['our executable', executable],
    ['an ELF executable', elfWith(SAMPLE_IMAGES, 'executable')],
    ['a position-independent one', elfWith(SAMPLE_IMAGES, 'pie')],
    ['an ELF object', elfWith(SAMPLE_IMAGES, 'object')],
  ])('are found in %s, with their entries and properties', (_, bytes) => {
    expect(images(bytes)).toMatchObject([
      { target: 'spir64', format: 'spirv', code: realFile('kernels.spv'), kernels: ['_ZTS4Fill'] },
      {
        target: 'nvptx64',
        architecture: 'sm_90',
        format: 'fatbin',
        code: realFile('ptx.fatbin'),
        kernels: ['_ZTS4Fill'],
      },
    ]);
    const tree = [...printTree(inspectBytes(bytes, 'a').root, false)].join('\n');
    expect(tree).toMatch(/SYCL\/device requirements\n.* aspects: fp64\n.* compile_target: "sm_90"/);
    expect(tree).toContain('_Z4fillPi@reqd_work_group_size: 4, 8, 1');
  });

  it("start, for WGSL, in an entry whose id has a triple of LLVM's", () => {
    const file = inspectBytes(fatObject('wgsl'), 'a.o');
    expect([file.root.children[0].label, listImages(file)[0].target]).toEqual([
      'sycl-wasm32-unknown-unknown-wgsl',
      'wgsl',
    ]);
  });

  it('point each field at its own bytes', () => {
    const file = inspectBytes(executable, 'a');
    const { fields } = listImages(file)[1].node;
    const field = (wanted: string) => fields.find(({ name }) => name === wanted);
    expect(decodeText(bytesOf(file, field('target string').span))).toBe('nvptx64');
    expect(field('target').pointsTo).toBe(field('target string').span.start);
    expect([...executable.subarray(field('code begin').pointsTo).slice(0, 5)]).toEqual([0x50, 0xed, 0x55, 0xba, 1]);
    expect(file.linkRefusal).toBeUndefined();
  });
});

describe('damage', () => {
  it('is reported with its offset, beside what could be read', () => {
    const whole = writeBundle(['sycl-spir64', 'sycl-nvptx64'].map((id) => ({ id, bytes: bitcode })));
    const file = inspectBytes(whole.subarray(0, -10), 'a');
    const start = whole.length - bitcode.length;
    expect(listImages(file)).toMatchObject([{ target: 'spir64', kernels: KERNELS }]);
    expect(file.problems).toMatchObject([
      {
        message: expect.stringContaining(`a is damaged at offset ${start}: the entry 'sycl-nvptx64' needs`),
        at: { start },
      },
    ]);
  });

  it("leaves a program's images readable when its table of sections is cut off", () => {
    const file = inspectBytes(elfWith(SAMPLE_IMAGES, 'executable').subarray(0, -100), 'a');
    expect(listImages(file)).toHaveLength(2);
    expect(file.problems).toMatchObject([{ message: expect.stringContaining('the table of sections needs') }]);
  });

  it('inside compressed data says whose offset it is', () => {
    expect(messages(zlibBundle(bundle.subarray(0, 40)))).toEqual([
      expect.stringContaining('the data decompressed from offset 20 of a is damaged at offset 32'),
    ]);
    expect(messages(zlibBundle(bundle).with(12, 0))).toEqual([expect.stringContaining('does not have the hash')]);
    expect(messages(zlibBundle(bundle, 100))).toEqual([expect.stringContaining('offset 20: the zlib data')]);
  });

  const SAMPLES = {
    ...Object.fromEntries(
      ['fat.o', 'new-driver.o', 'compressed-2.bundle', 'zstd.fatbin', 'lz4.fatbin', 'ptx.fatbin', 'kernels.spv'].map(
        (name) => [name, realFile(name)],
      ),
    ),
    ...{ bitcode, bundle, textBundle, archive, zlib: zlibBundle(bundle), executable },
    ...{ pie: elfWith(SAMPLE_IMAGES, 'pie'), object: elfWith(SAMPLE_IMAGES, 'object') },
  };

  describe.each(Object.entries(SAMPLES))('to %s', (name, whole) => {
    it('is noticed when the file is cut short', () => {
      for (const share of [0.3, 0.5, 0.8]) {
        expect(messages(whole.subarray(0, whole.length * share))[0]).toMatch(/damaged at offset \d+/);
      }
    });

    it('never throws, and never gives bytes that are not there', async () => {
      // Most of a file is payload.
      const fields = descendants(inspectBytes(whole, 'a').root)
        .flatMap((node) => node.fields)
        .flatMap(({ span: { space, start, end } }) => (space === 0 ? [start, start, start + 1, end - 1] : []));
      await fuzz(`files like ${name}`, bytesLike(whole, fields), { runs: 60 }, async (bytes) => {
        const file = inspectBytes(bytes, 'a');
        const spans = descendants(file.root).flatMap((node) => [node, ...node.fields].map(({ span }) => span));
        const isOutside = ({ space, start, end }) =>
          !(start >= 0 && start <= end && end <= bytesOfSpace(file, space).length);
        expect(spans.filter(isOutside)).toEqual([]);
        expect(listImages(file).filter(({ fileName }) => fileName.includes('/'))).toEqual([]);
        expect(
          file.problems.filter(({ kind, message }) => kind === 'damaged-file' && !/offset \d+/.test(message)),
        ).toEqual([]);
        const code = codeOf(file.root, 0);
        if (code) await disassemble(codeRequest(file, code), () => Promise.reject(new Error('no clang')));
      });
    });
  });
});

it('reads any code that is text, or says where it is damaged', async () => {
  const samples = [
    IR,
    decodeText(textBundle),
    decodeText(SAMPLE_IMAGES[1].code),
    '@compute @workgroup_size(8)\nfn main() {}\n',
  ];
  await fuzz('PTX, WGSL and text bundles', textsLike(samples), { runs: 300 }, (text) => {
    const file = inspectBytes(encodeText(text), 'a');
    expect(listImages(file).filter(({ code }) => code.length > file.bytes.length)).toEqual([]);
  });
});

describe('limits', () => {
  it('refuses a size before decompressing to it', () => {
    expect(messages(zlibBundle(bundle, 2 ** 31))).toEqual([
      expect.stringContaining('decompresses to more than 256 MiB'),
    ]);
  });

  it('stops at containers that nest without end', () => {
    const nested = Array.from({ length: 50 }).reduce((inner: Uint8Array) => archiveOf({ 'a/': inner }), EMPTY_OBJECT);
    expect(messages(nested as Uint8Array)).toEqual([expect.stringContaining('nests more than 12 containers')]);
  });

  it('stops at entries that all hold the same bytes', () => {
    const [count, size] = [500, 1 << 20];
    const entries = Array.from({ length: count }, (_, index) => [
      numbers([8, 32 + count * 32], [8, size], [8, 8]),
      encodeText(`sycl-${100 + index}`),
    ]);
    const file = concatBytes([
      encodeText('__CLANG_OFFLOAD_BUNDLE__'),
      numbers([8, count]),
      ...entries.flat(),
      new Uint8Array(size),
    ]);
    expect(messages(file)).toEqual([expect.stringContaining('the same bytes over and over')]);
  });

  it("keeps a name from a file out of the terminal's controls, and out of other folders", () => {
    const file = inspectBytes(archiveOf({ '\x1b[2J/': writeBundle([{ id: 'sycl-../../x', bytes: bitcode }]) }), 'a');
    expect([...printTree(file.root, true)].join('\n')).toContain('\\x1b[2J');
    expect(listImages(file)[0].fileName).toBe('a-0-.._.._x.bc');
  });
});
