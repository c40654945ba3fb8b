/** Packs clang, the sysroot and our own C++ into public/toolchain. Only what changed is built again. */
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { createTar } from 'nanotar';
import { messageOf } from '../../engine/expect.ts';
import { MANIFEST_NAME, type Manifest, type Pack, packsOf } from '../../engine/toolchain/download.ts';
import { writeWhole } from '../../workers/node/toolchain.ts';
import { product, readScripts, REPOSITORY } from './build-cache.ts';
import { compiledFiles, PRECOMPILED_HEADER, SYCL_HEADERS } from './libraries.ts';
import { toColumns } from './to-columns.ts';
import { LLVM, readSysroot, readUpstreamIdentity, SHIPPED_FILES } from './upstream.ts';

const DESTINATION = join(REPOSITORY, 'public/toolchain');
const LONGEST_TAR_NAME = 100;

/** Brotli's, out of 11. The header changes often, and gains little from more. Above 9 a pack takes minutes. */
const QUALITY = { llvm: 9, sysroot: 9, sycl: 9, header: 6 };
const LARGEST_WINDOW_BITS = 24;
const COLUMN_FORMAT = readScripts(
  'wasm/pack/to-columns.ts',
  ...['walk', 'guesses'].map((name) => `engine/toolchain/columns/${name}.ts`),
);

/** Not `.br`, which some servers announce as an encoding and browsers then unpack. */
async function pack(
  label: keyof typeof QUALITY,
  inputs: readonly (string | Uint8Array)[],
  content: () => Promise<Uint8Array>,
): Promise<Pack> {
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: QUALITY[label],
    [constants.BROTLI_PARAM_LGWIN]: LARGEST_WINDOW_BITS,
  };
  // With room for all of its output, it never waits for the main thread, which is busy compiling.
  const options = { params, chunkSize: 32 << 20 };
  const compress = async (): Promise<Uint8Array> => promisify(brotliCompress)(await content(), options);
  const packed = await product(`the ${label} pack`, [JSON.stringify(params), ...inputs], compress);
  const name = `${label}-${packed.key}.pack`;
  const existing = await stat(join(DESTINATION, name)).catch(() => undefined);
  if (existing) return { name, size: existing.size };
  const bytes = await packed.bytes();
  await writeWhole(DESTINATION, name, bytes);
  return { name, size: bytes.length };
}

function tar(files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const tooLong = [...files.keys()].find((name) => name.length > LONGEST_TAR_NAME);
  if (tooLong) throw new Error(`the name ${tooLong} does not fit in a tar header`);
  return createTar(
    [...files].map(([name, data]) => ({ name, data })),
    { attrs: { mtime: 0 } },
  );
}

async function buildToolchain(): Promise<void> {
  await mkdir(DESTINATION, { recursive: true });
  const upstream = await readUpstreamIdentity();
  const compiled = await compiledFiles();
  const ownInputs = [...[...SYCL_HEADERS].flat(), ...[...compiled].flatMap(([path, { key }]) => [path, key])];
  const [llvm, header, ...archives] = await Promise.all([
    pack('llvm', [LLVM.key], () => LLVM.bytes()),
    pack('header', [PRECOMPILED_HEADER.key, ...COLUMN_FORMAT], async () => toColumns(await PRECOMPILED_HEADER.bytes())),
    pack('sysroot', [upstream, SHIPPED_FILES.source], async () => tar(await readSysroot())),
    pack('sycl', ownInputs, async () => {
      const files = new Map<string, Uint8Array>(SYCL_HEADERS);
      for (const [path, file] of compiled) files.set(path, await file.bytes());
      return tar(files);
    }),
  ]);
  const manifest: Manifest = { version: 1, llvm, header, archives };
  await writeFile(join(DESTINATION, MANIFEST_NAME), JSON.stringify(manifest));

  const current = new Set([MANIFEST_NAME, ...packsOf(manifest).map(({ name }) => name)]);
  for (const name of await readdir(DESTINATION)) if (!current.has(name)) await rm(join(DESTINATION, name));
}

await buildToolchain().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
