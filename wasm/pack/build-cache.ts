import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashOf } from '../../engine/toolchain/hash.ts';
import { writeWhole } from '../../workers/node/toolchain.ts';

export const REPOSITORY = join(import.meta.dirname, '../..');
const CACHE = process.env.SYCLPAD_BUILD_CACHE ?? join(REPOSITORY, 'build/cache');

/** A build product that is made, or read back, only when someone needs its bytes. */
export interface Product {
  readonly key: string;
  bytes(): Promise<Uint8Array>;
}

/** `inputs` must hold everything that the result depends on. */
export async function product(
  label: string,
  inputs: readonly (string | Uint8Array)[],
  make: () => Promise<Uint8Array>,
): Promise<Product> {
  const key = (await hashOf(label, ...inputs)).slice(0, 16);
  const obtain = async (): Promise<Uint8Array> => {
    const cached = await readFile(join(CACHE, key)).catch(() => undefined);
    if (cached) return cached;
    console.log(`building ${label}`);
    const bytes = await make();
    await writeWhole(CACHE, key, bytes);
    return bytes;
  };
  return { key, bytes: once(obtain) };
}

/** For the inputs of a product that our own code makes. */
export function readScripts(...paths: string[]): Uint8Array[] {
  return paths.map((path) => readFileSync(join(REPOSITORY, path)));
}

export function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= compute());
}
