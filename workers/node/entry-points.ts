import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Esbuild from 'esbuild';

/** The files of this folder that a worker or a child process starts from. A build puts each beside the command. */
export const ENTRY_POINTS = ['program.worker', 'kernel.worker', 'device.worker', 'dawn.child'] as const;

let directory: string | undefined;

export function entryPointPath(name: (typeof ENTRY_POINTS)[number]): string {
  directory ??= import.meta.url.endsWith('.ts') ? bundleSources() : pathOf('.');
  return join(directory, `${name}.js`);
}

function pathOf(relative: string): string {
  return fileURLToPath(new URL(relative, import.meta.url));
}

/** Node cannot run TypeScript. Bundling once is far cheaper than a loader in each of the workers that every run starts. */
function bundleSources(): string {
  const esbuild = createRequire(import.meta.url)('esbuild') as typeof Esbuild;
  const { outputFiles } = esbuild.buildSync({
    entryPoints: ENTRY_POINTS.map((name) => pathOf(`./${name}.ts`)),
    outdir: 'workers',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['webgpu'],
  });
  const hash = outputFiles.reduce((sum, file) => sum.update(file.contents), createHash('sha256')).digest('hex');
  const output = pathOf(`../../build/workers/${hash.slice(0, 16)}`);
  mkdirSync(output, { recursive: true });
  for (const file of outputFiles) {
    const path = join(output, basename(file.path));
    if (existsSync(path)) continue;
    // Another process may be reading or writing the same file.
    writeFileSync(`${path}.${process.pid}`, file.contents);
    renameSync(`${path}.${process.pid}`, path);
  }
  return output;
}
