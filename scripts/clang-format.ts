/** Checks that our C++ is formatted, or with `--write` formats it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from '@wasm-fmt/clang-format';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';
import { OWN_SOURCES } from '../wasm/pack/own-sources.ts';

const style = `{${readFileSync(join(REPOSITORY, '.clang-format'), 'utf8').trim().split(/\r?\n/).join(', ')}}`;

for (const [path, bytes] of OWN_SOURCES) {
  if (!/\.(cpp|hpp|h)$/.test(path)) continue;
  const formatted = format(bytes.toString(), path, style);
  if (formatted === bytes.toString()) continue;
  if (process.argv.includes('--write')) writeFileSync(join(REPOSITORY, 'wasm', path), formatted);
  else {
    console.error(`wasm/${path} is not formatted: run npm run format`);
    process.exitCode = 1;
  }
}
