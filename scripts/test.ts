/** Every check, on a machine that may have nothing but Node. */
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { installedChromiums } from '../workers/node/chromium.ts';
import { findSwiftShader, withSwiftShader } from '../workers/node/dawn-source.ts';
import { captureScript, runScript, succeeds } from './npm-script.ts';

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

runScript('build -- --if-stale');

// Two lanes, since most steps keep one core busy. A step's output comes whole, when it ends.
const LANES = [['test:programs'], ['lint', 'typecheck', 'test:unit', 'test:e2e']];
const failed: string[] = [];
await Promise.all(
  LANES.map(async (lane) => {
    for (const name of lane) {
      console.log(`== ${name} has started`);
      const { passed, output } = await captureScript(name, name === 'test:e2e' ? process.env : withWebGpu);
      console.log(`\n== ${name} ${passed ? 'passed' : 'FAILED'}\n${output}`);
      if (!passed) failed.push(name);
    }
  }),
);
if (failed.length > 0) {
  console.error(`These failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
