import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';
import { BUNDLING, ENTRY_POINTS } from '../workers/node/entry-points.ts';

/** Writes the command and its workers. It looks for the site, and the toolchain in that, in `../site`. */
export async function bundleCommand(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: REPOSITORY,
    ...BUNDLING,
    // Side by side, since each finds the others from its own address.
    entryPoints: { syclpad: 'cli/syclpad.ts', ...ENTRY_POINTS },
    outdir: folder,
    logLevel: 'warning',
  });
  await chmod(join(folder, 'syclpad.js'), 0o755);
}
