import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Duplex, Readable } from 'node:stream';
import { createBrotliDecompress } from 'node:zlib';
import { BUILD_LIMITS } from '../../engine/toolchain/limits.ts';
import { Toolchain } from '../../engine/toolchain/toolchain.ts';

const CHUNK_BYTES = 1 << 20;

/** Loads the packed toolchain in a folder. Precompiled headers that it builds are kept in the user's cache folder. */
export function loadNodeToolchain(directory: string): Promise<Toolchain> {
  const cacheDirectory = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'syclpad');
  return Toolchain.load({
    async open(fileName) {
      const file = await open(join(directory, fileName));
      return Readable.toWeb(file.createReadStream({ highWaterMark: CHUNK_BYTES })) as ReadableStream<Uint8Array>;
    },
    decompressor: () =>
      Duplex.toWeb(createBrotliDecompress({ chunkSize: CHUNK_BYTES })) as ReadableWritablePair<Uint8Array, Uint8Array>,
    cache: {
      get: (key) => readFile(join(cacheDirectory, key)).catch(() => undefined),
      // A cache that cannot be written costs time, never a result.
      set: (key, bytes) => keepHeader(cacheDirectory, key, bytes).catch(() => undefined),
    },
  });
}

/** Any source can ask for another variant, a stranger's too, so only the latest are kept. */
export async function keepHeader(directory: string, name: string, bytes: Uint8Array): Promise<void> {
  await writeWhole(directory, name, bytes);
  const paths = (await readdir(directory)).filter((each) => each.endsWith('.pch')).map((each) => join(directory, each));
  const headers = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of headers.sort((a, b) => b.time - a.time).slice(BUILD_LIMITS.keptHeaders)) await rm(path);
}

/** Another process sees the whole file or none. */
export async function writeWhole(directory: string, name: string, bytes: Uint8Array): Promise<void> {
  const partial = join(directory, `${name}.${process.pid}.partial`);
  await mkdir(directory, { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, join(directory, name));
}
