import { expect, test } from './support/fixtures.ts';

test('walks the action graph with the keyboard', async ({ playground }) => {
  const { page } = playground;
  await playground.run();
  await playground.showTab('Action graph');
  await expect(page.getByRole('list', { name: 'Targets' }).getByRole('listitem')).toHaveText([/spir64/, 'host']);
  await expect(page.getByRole('option', { name: /^device libraries, \d+ files/ })).toHaveCount(1);

  const details = page.getByRole('region', { name: 'Selected step' });
  await page.getByRole('option', { name: /^0: input, main.cpp/ }).click();
  await page.keyboard.press('ArrowDown');
  await expect(details.getByRole('heading')).toHaveText('1: preprocessor');
  await page.keyboard.press('End');
  await expect(details).toContainText(/linker\s*host\s*(ran|cached)/);

  const width = async () => (await page.getByRole('listbox', { name: 'Build steps' }).boundingBox())!.width;
  const before = await width();
  await page.keyboard.press('+');
  expect(await width()).toBeGreaterThan(before);
});

test('reads the licences', async ({ playground }) => {
  const link = await playground.page.getByRole('link', { name: 'Licences' }).getAttribute('href');
  const text = await (await fetch(new URL(link!, playground.page.url()))).text();
  for (const name of ['LLVM', 'wasi-libc', 'monaco-editor', 'react-dom', 'nanotar', '@fontsource-variable/inter']) {
    expect(text).toContain(name);
  }
});

test('hides the editor to make room, and brings it back', async ({ playground }) => {
  const width = async () => (await playground.log.boundingBox())!.width;
  const before = await width();
  await playground.button('Hide the editor').click();
  await expect.poll(width).toBeGreaterThan(1.9 * before);
  await playground.button('Show the editor').click();
  await expect.poll(width).toBeCloseTo(before, 0);
});
