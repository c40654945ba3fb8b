import { chromium } from '@playwright/test';
import { readCase } from './support/cases.ts';
import { BRIEF_VISIT, launchOptions } from './support/chromium.ts';
import { expect, test } from './support/fixtures.ts';
import { plainHost } from './support/plain-host.ts';
import { Playground, SUCCESS } from './support/playground.ts';

const isPack = (path: string) => path.startsWith('toolchain/');

test('visits a host that sets no headers, over a poor connection, with no service worker', async ({
  visit,
  siteUrl,
}) => {
  const host = await plainHost(siteUrl);
  try {
    host.intercept = async (path) => (isPack(path) ? 503 : undefined);
    const playground = await visit({ serviceWorkers: 'block' }, host.url);
    const { page } = playground;
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    await expect(page.getByText(/could not be loaded.*503/)).toBeVisible();

    // One pack arrives and the others wait, so the progress stands part of the way.
    let release = () => {};
    const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
    let packs = 0;
    host.intercept = async (path) => (isPack(path) && packs++ > 0 ? released : undefined);
    await playground.button('Try again').click();
    await expect(page.getByText(/Loading the compiler: [\d.]+ [kM]B of [\d.]+ MB/)).toBeVisible();

    const { source, expected } = readCase('index-write');
    await playground.write(source);
    await playground.button('Run').click();
    await expect(playground.outcome).toContainText('Waiting for the compiler');
    release();
    expect(await playground.end()).toEqual({ outcome: SUCCESS, output: expected });

    await playground.chooseDevice('webgpu');
    expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expected });
    await expect(playground.launches.first()).toContainText('webgpu');
  } finally {
    host.close();
  }
});

test('uses a browser without WebGPU', async ({ siteUrl }) => {
  const browser = await chromium.launch(
    launchOptions(['--disable-gpu', '--disable-features=WebGPUService', BRIEF_VISIT]),
  );
  try {
    const playground = await Playground.open(browser, siteUrl);
    await expect(playground.page.getByRole('status').filter({ hasText: 'WebGPU' })).toBeVisible();
    const picker = playground.page.getByLabel('Device', { exact: true });
    await picker.selectOption({ label: (await picker.getByRole('option', { name: 'simulated' }).textContent())! });
    expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expect.stringContaining('8 squared is 64') });
    await expect(playground.launches).toHaveText([/simulated/]);
    expect(playground.faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
