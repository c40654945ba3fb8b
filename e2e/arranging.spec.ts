import { audit } from './support/axe.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';

test('drags the divider, picks a theme and a text size, and finds them after a reload', async ({ visit }) => {
  const playground = await visit({ ...WITHOUT_COMPILER, colorScheme: 'light' });
  const { page } = playground;
  const divider = page.getByRole('separator', { name: 'Resize the editor' });
  const heights = async () => [
    await playground.editor.evaluate((lines) => parseFloat(getComputedStyle(lines).lineHeight)),
    (await page.getByRole('tab', { name: 'Output' }).boundingBox()).height,
  ];
  const normal = await heights();
  await page.mouse.move((await divider.boundingBox()).x, 400);
  await page.mouse.down();
  await page.mouse.move(1000, 400, { steps: 3 });
  await page.mouse.up();
  await playground.button('View').click();
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.getByRole('radio', { name: 'Presentation' }).check();

  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect((await divider.boundingBox()).x).toBeCloseTo(1000, -1);
  for (const [index, height] of (await heights()).entries()) expect(height / normal[index]).toBeGreaterThan(1.5);

  await playground.button('View').click();
  await page.getByRole('radio', { name: 'System' }).check();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('hides the editor to make room, and brings it back', async ({ playground }) => {
  const width = async () => (await playground.log.boundingBox())!.width;
  const before = await width();
  await playground.button('Hide the editor').click();
  await expect.poll(width).toBeGreaterThan(1.9 * before);
  await playground.button('Show the editor').click();
  await expect.poll(width).toBeCloseTo(before, 0);
});

test('gets around by keyboard alone', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const source = page.getByRole('textbox', { name: 'Source code' });
  await playground.press('Tab', 'Enter');
  await expect(source).toBeFocused();
  await playground.press('Escape', 'Tab');
  await expect(page.getByLabel('Command line')).toBeFocused();
  await playground.press('F6', 'End');
  await expect(page.getByRole('tablist', { name: 'Results' }).getByRole('tab').last()).toHaveAttribute(
    'aria-selected',
    'true',
  );
  await playground.press('Shift+F6', 'Shift+F6', 'F1');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await playground.press('Escape');
  await expect(source).toBeFocused();

  await playground.button('Project').focus();
  await playground.press('ArrowDown');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await playground.press('ArrowUp');
  await expect(page.getByRole('menuitem').last()).toBeFocused();
  await playground.press('Escape');
  await expect(playground.button('Project')).toBeFocused();
});

test('uses a phone, where the screen goes to the task at hand', async ({ visit }) => {
  const viewport = { width: 390, height: 844 };
  const playground = await visit({ ...WITHOUT_COMPILER, viewport, hasTouch: true, isMobile: true });
  const { page } = playground;
  const results = page.getByRole('region', { name: 'Results' });
  const share = async () => (await results.boundingBox()).height / viewport.height;
  for (const control of await page.getByRole('banner').locator('button:visible, select').all()) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }

  await playground.editor.tap({ position: { x: 50, y: 30 } });
  await expect.poll(share).toBeLessThan(0.1);
  await playground.button('Run').tap();
  await expect.poll(share).toBeGreaterThan(0.4);
  await playground.button('Results: all tabs').tap();
  await page.getByRole('menuitemradio').last().tap();
  await expect.poll(share).toBeGreaterThan(0.7);
  await expect(results.getByRole('tab', { selected: true }).first()).toBeInViewport({ ratio: 0.9 });
  await playground.button('Back to the code').tap();
  await expect.poll(share).toBeLessThan(0.3);

  const notes = page.getByRole('region', { name: 'Notes' });
  await playground.openLesson('A reduction');
  await expect(notes).toContainText('Try it');
  await audit(page, 'html');
  await playground.button('Run').tap();
  await expect(notes).toBeHidden();
  await playground.button('Notes').tap();
  await expect.poll(share).toBeLessThan(0.3);
  await playground.editor.tap({ position: { x: 50, y: 30 } });
  await expect(notes).toBeHidden();
});
