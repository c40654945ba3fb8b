import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as Esbuild from 'esbuild';

/** The files that a worker or a child process starts from. A build puts each beside the command, under its name here. */
export const ENTRY_POINTS = {
  'program.worker': 'workers/node/program.worker.ts',
  'kernel.worker': 'workers/node/kernel.worker.ts',
  'device.worker': 'workers/node/device.worker.ts',
  'tools.worker': 'cli/tools.worker.ts',
  'dawn.child': 'workers/node/dawn.child.ts',
  'agent.child': 'agent/agent.child.ts',
};

export type EntryPoint = keyof typeof ENTRY_POINTS;

/** How esbuild bundles them, and the command. */
export const BUNDLING = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Native add-ons, and optional.
  external: ['webgpu', 'koffi', 'bufferutil', 'utf-8-validate'],
  // `ws` is CommonJS, and requires Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
} satisfies Esbuild.BuildOptions;

let directory: string | undefined;

export function entryPointPath(name: EntryPoint): string {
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
    ...BUNDLING,
    absWorkingDir: pathOf('../..'),
    entryPoints: ENTRY_POINTS,
    outdir: 'workers',
    write: false,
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
