/** Every check, on a machine that may have nothing but Node. */
import { existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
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

const programTests = readdirSync(join(REPOSITORY, 'tests'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => `tests/${name.replaceAll(sep, '/')}`);
/** These build programs that no other test does, so they lose little by having a compiler each. The longest is first. */
const SELF_CONTAINED = ['tests/math.test.ts', 'tests/cli/', 'tests/install.test.ts'];
const sharingBuilds = programTests.filter((path) => !SELF_CONTAINED.some((start) => path.startsWith(start)));

const failed: string[] = [];

/** A step's output comes whole, when it ends. */
async function runStep(script: string): Promise<boolean> {
  console.log(`== ${script} has started`);
  const { passed, output } = await captureScript(script, script === 'test:e2e' ? process.env : withWebGpu);
  console.log(`\n== ${script} ${passed ? 'passed' : 'FAILED'}\n${output}`);
  if (!passed) failed.push(script);
  return passed;
}

const built = runStep('build -- --if-stale');
/** For whichever lane is free. */
const remaining = ['test:unit', ...SELF_CONTAINED.map((path) => `test:programs -- ${path}`)];

async function runLane(duringBuild: readonly string[], longStep: string): Promise<void> {
  for (const script of duringBuild) await runStep(script);
  if (!(await built)) return;
  await runStep(longStep);
  for (let script = remaining.shift(); script !== undefined; script = remaining.shift()) await runStep(script);
}

// Two lanes, since most steps keep one core busy.
await Promise.all([
  runLane([], `test:programs -- ${sharingBuilds.join(' ')}`),
  runLane(['typecheck', 'lint'], 'test:e2e'),
]);
if (failed.length > 0) {
  console.error(`These failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
