import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';

test('reloads the page, and finds the same project', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.button('Rename main.cpp').click();
  await page.getByLabel('File name').fill('../outside.cpp');
  await expect(playground.button('Rename')).toBeDisabled();
  await page.getByLabel('File name').fill('src/mine.cpp');
  await playground.button('Rename').click();
  await playground.write('int precious;');

  await page.reload();
  await expect(playground.editor).toHaveText('int precious;');
  await expect(page.getByRole('tablist', { name: 'Files' })).toHaveText('src/mine.cpp');
  await expect(page.getByLabel('Command line')).toHaveValue('icpx -fsycl src/mine.cpp');
});

test('gets work back after opening an example or deleting a file', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  await playground.write('int precious;');
  await playground.openExample('Work-groups');
  await expect(playground.editor).toContainText('group_size');
  await playground.openExample('main.cpp ' + new Date().toLocaleString('en-US', { month: 'short' }));
  await expect(playground.editor).toHaveText('int precious;');

  await playground.button('Add a file').click();
  await playground.page.keyboard.type('other.cpp\n');
  await playground.showTab('main.cpp');
  await playground.button('Delete main.cpp').click();
  await expect(playground.editor).toHaveText('');
  await playground.button('Undo').click();
  await expect(playground.editor).toHaveText('int precious;');
});

test('edits in two tabs', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const second = await playground.page.context().newPage();
  await second.goto(playground.page.url());
  await second.getByLabel('Command line').fill('icpx -fsycl -O1 main.cpp');
  await expect(playground.page.getByLabel('Command line')).toHaveValue('icpx -fsycl -O1 main.cpp');
});

test('is warned when saved work cannot be read, and when the store is full', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await page.evaluate(() => localStorage.setItem('syclpad.work.0', '{"version":99}'));
  await page.reload();
  await expect(page.getByText('comes from a newer syclpad')).toBeVisible();
  await playground.write('int fresh;');
  expect(await page.evaluate(() => localStorage.getItem('syclpad.work.0'))).toBe('{"version":99}');

  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`ballast ${size}`, 'x'.repeat(size));
      } catch {
        continue;
      }
    }
  });
  await playground.write('int longer;\n'.repeat(20));
  await expect(page.getByText('not being saved')).toBeVisible();
});

test('leaves the editor with Escape and Tab', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  await playground.editor.click();
  await playground.page.keyboard.press('Escape');
  await playground.page.keyboard.press('Tab');
  await expect(playground.page.getByLabel('Command line')).toBeFocused();
});
