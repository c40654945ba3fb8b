/** Every check, on a machine that may have nothing but Node. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { REPOSITORY } from '../wasm/pack/build-cache.ts';
import { installedChromiums } from '../workers/node/chromium.ts';
import { findSwiftShader, withSwiftShader } from '../workers/node/dawn-source.ts';
import { captureScript, succeeds } from './npm-script.ts';

function findChromium(): string | undefined {
  return [...installedChromiums(), chromium.executablePath()].find((path) => existsSync(path));
}

function installChromium(): string | undefined {
  console.log('installing Chromium');
  const mayUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  if (!mayUseApt || !succeeds('apt-get update -qq && apt-get install -y -qq chromium') || !findChromium()) {
    succeeds('npx playwright install --no-shell chromium');
  }
  return findChromium();
}

const browser = findChromium() ?? installChromium();
if (browser === undefined) {
  console.error(
    'The tests need Chromium, and it could not be installed. Put one on the PATH, or name it in CHROMIUM_PATH.',
  );
  process.exit(1);
}
process.env.CHROMIUM_PATH = browser;

// WebGPU in Node runs on the browser's software driver, so that the tests need no GPU.
const swiftShader = process.env.VK_ICD_FILENAMES ? undefined : findSwiftShader();
const withWebGpu = swiftShader ? withSwiftShader(process.env, swiftShader) : process.env;

/** These build programs that no other test does, so they lose little by having a compiler of their own. */
const SELF_CONTAINED = /^(cli|install|math)/;
const programTests = readdirSync(join(REPOSITORY, 'tests')).filter((name) => name.endsWith('.test.ts'));

function programsWhere(isSelfContained: boolean): string {
  const names = programTests.filter((name) => SELF_CONTAINED.test(name) === isSelfContained);
  return `test:programs -- ${names.map((name) => `tests/${name}`).join(' ')}`;
}

const failed: string[] = [];

/** A step's output comes whole, when it ends. */
async function runStep(name: string, script = name, env = withWebGpu): Promise<boolean> {
  console.log(`== ${name} has started`);
  const { passed, output } = await captureScript(script, env);
  console.log(`\n== ${name} ${passed ? 'passed' : 'FAILED'}\n${output}`);
  if (!passed) failed.push(name);
  return passed;
}

// Two lanes of about the same length, since most steps keep one core busy.
const built = runStep('build', 'build -- --if-stale');

async function firstLane(): Promise<void> {
  if (await built) await runStep('programs', programsWhere(false));
}

async function secondLane(): Promise<void> {
  for (const name of ['typecheck', 'lint', 'test:unit']) await runStep(name);
  if (!(await built)) return;
  await runStep('test:e2e', 'test:e2e', process.env);
  await runStep('self-contained programs', programsWhere(true));
}

await Promise.all([firstLane(), secondLane()]);
if (failed.length > 0) {
  console.error(`These failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
