import type { Page } from '@playwright/test';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { linkTo } from './support/links.ts';
import { plainHost } from './support/plain-host.ts';
import { dropOnEditor, fileOnDisk, pasteReport } from './support/project-menu.ts';

const encoded = (link: string) => `${link.replace('#', '%23')}).`;

test('follows a link whose # has become %23, wherever the site is', async ({ visit, siteUrl }) => {
  const host = await plainHost(siteUrl);
  try {
    const served = await visit(WITHOUT_COMPILER, encoded(linkTo(siteUrl, '// by the command')));
    await expect(served.editor).toContainText('by the command');

    const link = encoded(linkTo(host.url, '// by the 404 page'));
    const prepare = async (fresh: Page) => {
      await WITHOUT_COMPILER.prepare(fresh);
      await fresh.route(link, (route) => route.fulfill({ status: 404, path: 'dist/site/404.html' }));
    };
    const { page, editor } = await visit({ prepare }, link);
    await expect(editor).toContainText('by the 404 page');

    host.requests.length = 0;
    await page.goto(encoded(linkTo(host.url, '// by the service worker')));
    await expect(editor).toContainText('by the service worker');
    expect(host.requests.filter((path) => path.includes('%23'))).toEqual([]);
  } finally {
    host.close();
  }
});

test('pastes a link from a mail into the page', async ({ visit, siteUrl }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page, editor } = playground;
  const mailed = (text: string) => `> See <${encoded(linkTo(siteUrl, text)).replace(/.{60}/g, '$&\n> ')}> for it`;
  await page.evaluate((text) => navigator.clipboard.writeText(text), mailed('// first'));
  await playground.button('Share').press('ControlOrMeta+V');
  await expect(editor).toContainText('// first');

  await playground.write(mailed('// second'));
  await expect(editor).toContainText('See');
  await playground.button('Open it').click();
  await expect(editor).toContainText('// second');

  await pasteReport(playground, mailed('// third'));
  await playground.button('Set up the project').click();
  await expect(editor).toContainText('// third');
});

test("drops a file from Windows, and sees a restriction's and the checker's columns", async ({ playground }) => {
  const { problems } = playground;
  const source = (call: string) => `#include <sycl/sycl.hpp>
/* é😀 */\tint f(int n) { return n ? f(n - 1) : 0; }
int main() {
\tsycl::queue q;
\tint *p = sycl::malloc_shared<int>(1, q);
\tq.parallel_for(2, [=](sycl::id<1> i) { /* é😀 */ *p = ${call}; }).wait();
\tsycl::free(p, q);
}`;
  const saved = Buffer.from(`\uFEFF${source('f(i)').replaceAll('\n', '\r\n')}`, 'utf16le');
  await dropOnEditor(playground, fileOnDisk('l’été (1).cxx', saved));
  await expect(playground.page.getByRole('tab', { name: 'l’été (1).cxx' })).toBeVisible();
  await playground.run();
  await expect(problems).toContainText('l’été (1).cxx:2:37');
  await expect(playground.log.locator('.message-error')).toHaveText(/^l’été \(1\)\.cxx:2:\d+: error:$/);

  await playground.write(source('i'));
  await playground.button('Check').click();
  await expect(problems).toContainText(/data race.*l’été \(1\)\.cxx:6:54/);
});

test("opens a stranger's link, whose markup stays text in every pane and export", async ({ playground, siteUrl }) => {
  const { page } = playground;
  const MARKUP = '<img src=x class=planted>';
  const name = `a${MARKUP}&amp;.cpp`;
  const text = `#include <sycl/sycl.hpp>
#include <fstream>
#warning ${MARKUP}
int main() {
  sycl::queue{}.single_task([] {}).wait();
  std::ofstream("${MARKUP}.svg") << "<svg xmlns='http://www.w3.org/2000/svg' class='planted'/>";
  std::cout << "${MARKUP}\\x1b]8;;javascript:1\\a";
}`;
  const machine = `[opencl:cpu][opencl:0] ${MARKUP}, ${MARKUP} 3.0 [1]`;
  const parts = { files: [{ name, text }], command: `icpx -fsycl '${name}'`, machine, notes: `# ${MARKUP}` };
  await page.goto(linkTo(siteUrl, '', { ...parts, expectedOutput: `${MARKUP}!` }));
  await expect(page.getByRole('tab', { name })).toBeVisible();
  expect((await playground.run()).output).toContain(`${MARKUP}\x1b`);
  for (const pane of ['Output', 'Run', 'Bundle', 'Kernel code', 'Selection', 'Action graph']) {
    await playground.showTab(pane);
    await expect(page.getByRole('tabpanel', { name: pane })).toContainText(pane === 'Bundle' ? 'spir64' : '<img');
    await expect(page.locator('.planted')).toHaveCount(0);
  }

  const svg = String((await playground.download(playground.button('Export as SVG'))).bytes);
  expect(svg).toContain('a&lt;img src=x class=planted&gt;&amp;amp;');
  expect(svg).not.toContain('<img');
});
