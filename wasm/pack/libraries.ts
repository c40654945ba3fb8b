/** Builds our C++ with the clang that we ship. */
import {
  DEFAULT_STANDARD,
  languageFlags,
  OPTIMIZE_FOR_DEVICES,
  VECTORIZE,
} from '../../engine/toolchain/clang-flags.ts';
import { memoryFiles } from '../../engine/toolchain/files.ts';
import { ROOT, scratchPath, SYCL_INCLUDE } from '../../engine/toolchain/layout.ts';
import { buildPrecompiledHeader } from '../../engine/toolchain/precompiled-header.ts';
import { Toolchain } from '../../engine/toolchain/toolchain.ts';
import { once, product, type Product } from './build-cache.ts';
import { ALIAS_HEADERS } from './header-aliases.ts';
import { OWN_SOURCES, sourcesIn, withIncludes } from './own-sources.ts';
import { LLVM, readSysroot, readUpstreamIdentity } from './upstream.ts';

const FLAGS = languageFlags('c++', DEFAULT_STANDARD);
const WARNINGS = ['-Wall', '-Wextra'];
const OUTPUT = scratchPath('out');

/** Our libraries are built against these, precompiled, which halves their build time. */
const STANDARD_HEADERS = `${ROOT}/standard.hpp`;
const STANDARD_HEADERS_TEXT = [
  'algorithm',
  'any',
  'array',
  'cmath',
  'functional',
  'iostream',
  'map',
  'memory',
  'optional',
  'sstream',
  'string',
  'system_error',
  'unordered_map',
  'vector',
]
  .map((name) => `#include <${name}>\n`)
  .join('');

/** By path under the toolchain's root. */
export const SYCL_HEADERS = new Map(
  [...OWN_SOURCES]
    .filter(([path]) => path.startsWith('include/'))
    .map(([path, bytes]) => [path.replace('include/', ''), bytes] as const)
    .concat([...ALIAS_HEADERS])
    .map(([name, bytes]) => [`sycl/${name}`, bytes]),
);

const toolchain = once(async () => {
  const entries = [...(await readSysroot()), ...SYCL_HEADERS].map(
    ([path, bytes]) => [`${ROOT}/${path}`, bytes] as const,
  );
  const files = new Map([...entries, [STANDARD_HEADERS, new TextEncoder().encode(STANDARD_HEADERS_TEXT)]]);
  return new Toolchain({ identity: '', llvm: await WebAssembly.compile(new Uint8Array(await LLVM.bytes())), files });
});

const environment = [await readUpstreamIdentity(), ...FLAGS];

export const PRECOMPILED_HEADER = await product(
  'the precompiled header',
  [...environment, ...withIncludes('include/sycl/detail/precompiled.hpp')],
  () => precompile(`${SYCL_INCLUDE}/sycl/detail/precompiled.hpp`),
);

/** The libraries, by path under the toolchain's root. */
export async function compiledFiles(): Promise<Map<string, Product>> {
  const standardHeaders = await product('the standard headers', [...environment, STANDARD_HEADERS_TEXT], () =>
    precompile(STANDARD_HEADERS),
  );
  const compile = (path: string, flags: string[], header?: Product): Promise<Product> =>
    product(path, [...environment, ...flags, header?.key ?? '', ...withIncludes(path)], async () => {
      const pch = scratchPath('standard.pch');
      const args = [
        ...FLAGS,
        ...WARNINGS,
        ...flags,
        ...(header ? ['-include-pch', pch] : []),
        '-I/wasm',
        '-o',
        OUTPUT,
        `/wasm/${path}`,
      ];
      return runForOutput(args, header ? { [pch]: await header.bytes() } : {});
    });
  const objects = (paths: string[], header?: Product): Promise<Product[]> =>
    Promise.all(paths.map((path) => compile(path, ['-emit-obj', '-ffp-contract=off', ...VECTORIZE], header)));

  const files = new Map([
    [
      'lib/libsycl.a',
      await archive('libsycl.a', [
        ...(await objects(sourcesIn('libsycl'), standardHeaders)),
        ...(await objects(sourcesIn('devicelib/shared'))),
      ]),
    ],
    ['lib/libhost.a', await archive('libhost.a', await objects(sourcesIn('libhost')))],
    ['lib/libcheck.a', await archive('libcheck.a', await objects(sourcesIn('libcheck')))],
    ['lib/probes.bc', await compile('probes/probes.cpp', ['-emit-llvm-bc', '-fno-builtin'])],
  ]);
  for (const path of sourcesIn('devicelib')) {
    const name = path.replace('devicelib/', '').replaceAll('/', '-').replace(/cpp$/, 'll');
    files.set(`lib/device/${name}`, await compile(path, DEVICE_LIBRARY_FLAGS));
  }
  return files;
}

const DEVICE_LIBRARY_FLAGS = [
  '-emit-llvm',
  '-ffp-contract=off',
  '-fno-builtin',
  '-fno-jump-tables',
  ...OPTIMIZE_FOR_DEVICES,
];

async function precompile(header: string): Promise<Uint8Array> {
  const { bytes, messages } = await buildPrecompiledHeader(
    await toolchain(),
    { standard: DEFAULT_STANDARD, macros: [] },
    header,
  );
  if (!bytes) throw new Error(messages);
  return bytes;
}

function archive(name: string, members: readonly Product[]): Promise<Product> {
  return product(
    name,
    members.map((member) => member.key),
    async () => {
      const scratch: Record<string, Uint8Array> = {};
      for (const [index, member] of members.entries()) scratch[scratchPath(`${index}.o`)] = await member.bytes();
      return runForOutput(['ar', 'rcs', OUTPUT, ...Object.keys(scratch)], scratch);
    },
  );
}

async function runForOutput(args: string[], scratch: Record<string, Uint8Array>): Promise<Uint8Array> {
  const result = await (await toolchain()).run(args, { scratch, userFiles: memoryFiles(OWN_SOURCES, '/wasm') });
  const output = result.outputs.get(OUTPUT);
  if (!result.succeeded || !output) throw new Error(result.messages + (result.crash ?? ''));
  process.stderr.write(result.messages);
  return output;
}
