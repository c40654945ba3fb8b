/** Writes the compressed copies of the site's files. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Plugin } from 'vite';
import { compressedType, COPY_ENDINGS } from '../workers/site/compressed-copies.ts';

/** Brotli's best qualities are ten times slower, which only what stands between a visitor and the editor repays. */
const NEEDED_LATER = /worker|disassemble|\.wasm$/i;

export function compression(): Plugin {
  return {
    name: 'compression',
    async writeBundle({ dir = '' }, bundle) {
      const paths = Object.keys(bundle).filter((path) => compressedType(path) !== undefined);
      await Promise.all(paths.map((path) => writeCopies(join(dir, path), NEEDED_LATER.test(path) ? 6 : 10)));
    },
  };
}

async function writeCopies(file: string, quality: number): Promise<void> {
  const bytes = await readFile(file);
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
  await writeFile(file + COPY_ENDINGS.br, await promisify(brotliCompress)(bytes, { params }));
  await writeFile(file + COPY_ENDINGS.gzip, await promisify(gzip)(bytes));
}
