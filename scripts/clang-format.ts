/** Checks that our C++ is formatted, or with `--write` formats it. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from '@wasm-fmt/clang-format';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';

const read = (path: string): string => readFileSync(join(REPOSITORY, path), 'utf8');

const STYLES = {
  wasm: `{${read('.clang-format').trim().split(/\r?\n/).join(', ')}}`,
  // A lesson must fit the editor beside the output.
  'app/lessons/content': '{BasedOnStyle: LLVM, AllowShortLambdasOnASingleLine: None}',
};

for (const [folder, style] of Object.entries(STYLES)) {
  for (const name of readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' })) {
    if (!/\.(cpp|hpp|h)$/.test(name)) continue;
    const path = join(folder, name);
    const formatted = format(read(path), path, style);
    if (formatted === read(path)) continue;
    if (process.argv.includes('--write')) writeFileSync(join(REPOSITORY, path), formatted);
    else {
      console.error(`${path} is not formatted: run npm run format`);
      process.exitCode = 1;
    }
  }
}
