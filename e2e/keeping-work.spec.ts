import type { Page } from '@playwright/test';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import type { Playground } from './support/playground.ts';
import { dropOnEditor, fileOnDisk } from './support/project-menu.ts';

async function reopen(playground: Playground, title: string | RegExp) {
  await playground.button('My projects').click();
  await playground.savedProjects.filter({ hasText: title }).getByRole('button').first().click();
}

/** The database takes a write, and then neither finishes nor fails, like one that a crash overtakes. */
const stallDatabase = (page: Page) =>
  page.evaluate(() => {
    IDBObjectStore.prototype.get = () => ({}) as IDBRequest;
  });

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

test('loses no keystroke when the tab crashes before the database has it', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.write('int precious');
  await stallDatabase(page);
  await page.keyboard.type('_too;');
  await expect(playground.editor).toHaveText('int precious_too;');
  const crashed = page.waitForEvent('crash');
  void (await page.context().newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await crashed;

  const next = await playground.openTab();
  await expect(next.editor).toHaveText('int precious_too;');
});

test('reopens, renames and deletes projects, and collects no untouched lessons', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.write('int precious;');
  for (let round = 0; round < 2; round++) await playground.openLesson('A first kernel');
  await page.getByRole('textbox', { name: 'Source code' }).press('ControlOrMeta+Z');
  await expect(playground.editor).not.toContainText('precious');

  await playground.button('My projects').click();
  await expect(playground.savedProjects).toHaveText([/A first kernel open/, /main.cpp/]);
  await playground.button('Rename the project main.cpp').click();
  await page.keyboard.type('Homework\n');
  await playground.button('Delete the project Homework').click();
  await expect(playground.savedProjects).toHaveCount(1);
  await playground.button('Undo').click();
  await playground.button('New project').click();
  await page.reload();
  await expect(playground.editor).toContainText('get_info');
  await reopen(playground, 'Homework');
  await expect(playground.editor).toHaveText('int precious;');
});

test('keeps data files, and undoes the deletion of any file', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const bytes = [0, 255, 1, 254];
  await dropOnEditor(playground, fileOnDisk('noise.dat', Uint8Array.from(bytes)));
  await expect(page.getByRole('button', { name: 'All files' })).toContainText('1 data file');
  await playground.write('int precious;');
  await playground.button('Add a file').click();
  await page.keyboard.type('other.cpp\n');
  await playground.showTab('main.cpp');
  await playground.button('Delete main.cpp').click();
  await expect(playground.editor).toHaveText('');
  await playground.button('Undo').click();
  await expect(playground.editor).toHaveText('int precious;');

  await page.reload();
  await playground.button('All files').click();
  await playground.button('Rename noise.dat').click();
  await page.getByLabel('File name').fill('data/in.dat');
  await playground.button('Rename').click();
  await playground.button('Delete data/in.dat').click();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listitem').filter({ hasText: 'data/in.dat' })).toContainText('4 B');
  expect([...(await playground.download(playground.button('Download data/in.dat'))).bytes]).toEqual(bytes);
});

test('works in two tabs, on one project and then on two', async ({ visit }) => {
  const first = await visit(WITHOUT_COMPILER);
  await first.write('int one;');
  const second = await first.openTab();
  await expect(second.editor).toHaveText('int one;');
  await second.write('int two;');
  await expect(first.editor).toHaveText('int two;');

  await second.openLesson('A first kernel');
  await second.write('int second;');
  await first.write('int first;');
  for (const { page } of [first, second]) await page.reload();
  await expect(first.editor).toHaveText('int first;');
  await expect(second.editor).toHaveText('int second;');
});

test('keeps both versions when two tabs change a project at once', async ({ visit }) => {
  const first = await visit(WITHOUT_COMPILER);
  await first.write('int start;');
  const second = await first.openTab();
  // A tab in the background does not follow the other's changes.
  await second.page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  await first.write('int first;');
  await first.page.reload();
  await expect(first.editor).toHaveText('int first;');
  await second.write('int second;');
  await expect(second.page.getByText('Both versions are in My projects')).toBeVisible();

  await first.page.reload();
  await expect(first.editor).toHaveText('int first;');
  await reopen(first, '(copy)');
  await expect(first.editor).toHaveText('int second;');
});

test('opens the work of version 1, and keeps what it cannot read', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const project = (name: string) => ({ files: [{ name, text: `// ${name}` }], command: 'icpx' });
  const old = {
    version: 1,
    project: project('a.cpp'),
    shelf: [{ shelvedAt: 1, project: project('b.cpp') }],
    device: '',
  };
  await page.evaluate((text) => {
    localStorage.setItem('syclpad.work.0', '{"version":99}');
    localStorage.setItem('syclpad.work.1', text);
  }, JSON.stringify(old));
  await page.reload();
  await expect(playground.editor).toHaveText('// a.cpp');
  await expect(page.getByText('comes from a newer syclpad')).toBeVisible();

  await page.reload();
  await playground.button('My projects').click();
  await expect(playground.savedProjects).toHaveText([/a.cpp/, /b.cpp/, /cannot be read/]);
  expect(await page.evaluate(() => localStorage.getItem('syclpad.work.0'))).toBe('{"version":99}');
});

test('is warned while the store is full, and loses nothing', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const devTools = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await playground.write('int precious;');
  await expect(page.getByText('not being saved')).toBeVisible();

  await devTools.send('Storage.overrideQuotaForOrigin', { origin });
  await playground.openLesson('A first kernel');
  await expect(page.getByText('not being saved')).toBeHidden();
  await page.reload();
  await reopen(playground, /^main.cpp/);
  await expect(playground.editor).toHaveText('int precious;');
});

test('loses nothing in a browser that forbids all storage, though a dialog fails to load', async ({ visit }) => {
  const playground = await visit({
    serviceWorkers: 'block',
    async prepare(page) {
      await WITHOUT_COMPILER.prepare(page);
      await page.addInitScript(() => {
        const get = () => {
          throw new DOMException('denied', 'SecurityError');
        };
        for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
          Object.defineProperty(window, name, { get });
      });
    },
  });
  const { page } = playground;
  await expect(page.getByText('not being saved')).toBeVisible();
  await playground.write('int precious;');

  await page.route('**/ShareDialog-*.js', (route) => route.abort());
  await playground.button('Share').click();
  await page.getByRole('dialog', { name: 'This dialog failed' }).getByRole('button', { name: 'Close' }).click();

  // The open project is now an untouched one, and the edit that would be lost is in another.
  await playground.openLesson('A first kernel');
  const asking = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asking).dismiss();
  await reopen(playground, /^main.cpp/);
  await expect(playground.editor).toHaveText('int precious;');
});
