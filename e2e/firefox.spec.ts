/** Playwright drives only its own patched Firefox, so this uses Puppeteer and the one that is installed. */
import { launch } from 'puppeteer-core';
import { findOnPath } from '../workers/node/chromium.ts';
import { readCase } from './support/cases.ts';
import { expect, test } from './support/fixtures.ts';
import { plainHost } from './support/plain-host.ts';
import { SUCCESS } from './support/playground.ts';

const [executablePath] = findOnPath(['firefox', 'firefox-esr']);
/** Two builds do not repay optimising clang. */
const BRIEF_VISIT = { 'javascript.options.wasm_optimizingjit': false };

test('uses Firefox, on a plain host and the host device', async ({ siteUrl }) => {
  test.skip(executablePath === undefined, 'Firefox is not installed');
  const host = await plainHost(siteUrl);
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: BRIEF_VISIT,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(180_000);
    // The page reloads itself at once, so there is no one load to wait for.
    await page.evaluate((url) => void setTimeout(() => location.assign(url)), host.url);
    await page.waitForSelector('.view-line');
    const textOf = (selector: string) => page.$eval(selector, (element) => element.textContent);

    for (const name of ['exceptions', 'tree-reduction-and-scan']) {
      const { source, expected } = readCase(name);
      await page.click('.view-lines');
      await page.keyboard.down('Control');
      await page.keyboard.press('a');
      await page.evaluate((text) => navigator.clipboard.writeText(text), source);
      await page.keyboard.press('v');
      await page.keyboard.press('Enter');
      await page.keyboard.up('Control');
      await expect.poll(() => textOf('[role="log"]')).toBe(expected);
      await expect.poll(() => textOf('[aria-label="Outcome"]')).toBe(SUCCESS);
      expect(await textOf('[aria-label="Kernel launches"]')).toContain('native_cpu');
    }
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  } finally {
    await browser.close();
    host.close();
  }
});
