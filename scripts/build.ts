/** Builds the toolchain, the site and the command into dist. With `--if-stale`, only when a source has changed. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { hashOf } from '../engine/toolchain/hash.ts';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';
import { bundleCommand } from './bundle-command.ts';
import { runScript } from './npm-script.ts';

const STAMP = join(REPOSITORY, 'build/dist.stamp');
const PRODUCTS = ['dist/cli/syclpad.js', 'dist/site/index.html', 'dist/site/toolchain/manifest.json'];
const NOT_SOURCES =
  /^(\..*|node_modules|build|dist|public[\\/]toolchain|test-results|playwright-report|.*\.tsbuildinfo)$/;

/** The name, size and time of every file that may go into the build. */
function describeSources(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_SOURCES.test(relative(REPOSITORY, path))) return [];
    if (entry.isDirectory()) return describeSources(path);
    const status = statSync(path, { throwIfNoEntry: false });
    return status ? `${path} ${status.size} ${status.mtimeMs}` : [];
  });
}

function isFresh(stamp: string): boolean {
  const exists = [STAMP, ...PRODUCTS.map((path) => join(REPOSITORY, path))].every((path) => existsSync(path));
  return exists && readFileSync(STAMP, 'utf8') === stamp;
}

const stamp = await hashOf(...describeSources(REPOSITORY));
if (!process.argv.includes('--if-stale') || !isFresh(stamp)) {
  rmSync(STAMP, { force: true });
  runScript('build:toolchain');
  console.log('building the site');
  runScript('build:site');
  console.log('building the command');
  await bundleCommand(join(REPOSITORY, 'dist/cli'));
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, stamp);
}
