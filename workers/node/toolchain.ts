import { mkdir, open, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Duplex, Readable } from 'node:stream';
import { createBrotliDecompress } from 'node:zlib';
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
      set: (key, bytes) => writeWhole(cacheDirectory, key, bytes).catch(() => undefined),
    },
  });
}

/** Another process sees the whole file or none. */
export async function writeWhole(directory: string, name: string, bytes: Uint8Array): Promise<void> {
  const partial = join(directory, `${name}.${process.pid}.partial`);
  await mkdir(directory, { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, join(directory, name));
}
