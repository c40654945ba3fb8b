import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { errorAt } from '../engine/diagnostic.ts';
import { MANIFEST_NAME } from '../engine/toolchain/download.ts';
import type { Toolchain } from '../engine/toolchain/toolchain.ts';
import { loadNodeToolchain } from '../workers/node/toolchain.ts';

/** The command is bundled into dist/cli, beside dist/site. */
const SITE = join(import.meta.dirname, '../site');

export function siteFolder(): string {
  return builtFolder(SITE, 'index.html');
}

let toolchain: Promise<Toolchain> | undefined;

export function loadToolchain(): Promise<Toolchain> {
  return (toolchain ??= loadNodeToolchain(builtFolder(join(SITE, 'toolchain'), MANIFEST_NAME)));
}

function builtFolder(folder: string, landmark: string): string {
  if (existsSync(join(folder, landmark))) return folder;
  throw errorAt('installation', `${join(folder, landmark)} is missing: run 'npm run build'`);
}
