import { readdirSync, statSync } from 'node:fs';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { plainHost } from './support/plain-host.ts';
import { SUCCESS } from './support/playground.ts';

const isCode = (path: string) => /^assets\/.*\.(js|css)(\.gz)?$/.test(path);

test('visits a plain host once, meets an update, and then works offline', async ({ visit, siteUrl }) => {
  const host = await plainHost(siteUrl);
  try {
    const playground = await visit({}, host.url);
    const { page } = playground;
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await expect(page.getByText('Works offline')).toBeVisible();
    // The host compresses nothing, so once the service worker is there, it asks for the compressed copies.
    const afterReload = host.requests.slice(host.requests.indexOf('', 1));
    expect(afterReload.filter((path) => path.includes('monaco') && !path.endsWith('.gz'))).toEqual([]);
    const packs = host.requests.filter((path) => path.startsWith('toolchain/'));
    expect(packs).toEqual([...new Set(packs)]);

    // The open tab goes on with its own version, though the host no longer has it.
    host.deployNextVersion();
    await playground.showTab('Action graph');
    await expect(page.getByRole('tabpanel', { name: 'Action graph' })).not.toHaveText(/^(Loading…)?$/);
    await expect(page.getByText('This pane failed')).toBeHidden();

    host.requests.length = 0;
    await page.reload();
    await expect(page.getByText('Works offline')).toBeVisible();
    expect(host.requests.filter(isCode).filter((path) => !path.includes('.next.'))).toEqual([]);
    expect(host.requests.filter((path) => path.startsWith('toolchain/'))).toEqual([]);
    const kept = await page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map(({ url }) => url.slice(location.href.length));
    });
    const requested = host.requests.filter(isCode).map((path) => path.replace(/\.gz$/, ''));
    expect(kept.filter(isCode).sort()).toEqual([...new Set(requested)].sort());

    host.close();
    await page.reload();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await playground.showTab('Output');
    expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expect.stringContaining('8 squared is 64') });
  } finally {
    host.close();
  }
});

test('reads the licences', async ({ playground }) => {
  const link = await playground.page.getByRole('link', { name: 'Licences' }).getAttribute('href');
  const text = await (await fetch(new URL(link!, playground.page.url()))).text();
  for (const name of ['LLVM', 'wasi-libc', 'monaco-editor', 'react-dom', 'nanotar', '@fontsource-variable/inter']) {
    expect(text).toContain(name);
  }
});

test('has no file that a static host would refuse for its size', () => {
  const site = new URL('../dist/site/', import.meta.url);
  const sizes = readdirSync(site, { recursive: true }).map((path) => statSync(new URL(String(path), site)).size);
  expect(Math.max(...sizes)).toBeLessThan(25 << 20);
});

test('cannot be made to run a script or reach a server that is not its own', async ({ visit, siteUrl }) => {
  // Not 127.0.0.1, where the agent may be.
  const [host, other] = [await plainHost(siteUrl), await plainHost(siteUrl, '127.0.0.2')];
  try {
    const { page, faults } = await visit({ ...WITHOUT_COMPILER, serviceWorkers: 'block' }, host.url);
    await expect(page.addScriptTag({ content: 'document.title = "taken"' })).rejects.toThrow(/Content Security Policy/);
    await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), other.url)).rejects.toThrow();
    expect(other.requests).toEqual([]);
    faults.length = 0;
  } finally {
    host.close();
    other.close();
  }
});
