import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { audit } from './support/axe.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { linkTo } from './support/links.ts';

const SOURCE = `#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(4, q);
  q.parallel_for(4, [=](sycl::id<1> i) { p[i] = i * 14; }).wait();
  std::cout << p[3] << '\\n';
}`;

test('embeds two programs in a course page on another origin, and runs one', async ({ visit, siteUrl }) => {
  const link = linkTo(siteUrl, SOURCE, { notes: '# The answer\nMake it print 42.', expectedOutput: '42' });
  const teacher = await visit(WITHOUT_COMPILER, link);
  const { page } = teacher;
  await teacher.button('Share').click();
  await teacher.showTab('Embed');
  await teacher.button('Copy snippet').click();
  await page.getByRole('status').getByText('Copied').waitFor();
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press('Escape');
  await teacher.write('// my own work');
  await page.goto(link.replace('#', 'embed.html#'));
  await teacher.editor.waitFor();
  await audit(page, 'html');

  const course = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(snippet.repeat(2)));
  await once(course.listen(0, '127.0.0.1'), 'listening');
  const courseUrl = `http://127.0.0.1:${(course.address() as AddressInfo).port}/`;
  try {
    await page.goto(courseUrl);
    await page.context().unrouteAll({ behavior: 'ignoreErrors' });
    const downloads: string[] = [];
    page
      .context()
      .on('request', (request) => void (request.url().includes('/toolchain/') && downloads.push(request.url())));
    await page.reload();
    const [first, second] = [page.frameLocator('iframe').first(), page.frameLocator('iframe').last()];
    for (const frame of [second, first]) await expect(frame.locator('.view-lines')).toContainText('malloc_shared');
    await expect(first.getByRole('heading', { name: 'The answer' })).toBeVisible();
    expect(await page.frames()[1]!.evaluate(() => crossOriginIsolated)).toBe(false);
    expect(downloads).toEqual([]);

    await first.getByRole('button', { name: 'Run', exact: true }).click();
    await expect(first.getByRole('log')).toHaveText('42\n');
    await expect(first.getByRole('region', { name: 'Exercise' })).toContainText('Exercise passed');
    expect(downloads).not.toEqual([]);

    await WITHOUT_COMPILER.prepare(page);
    await first.getByRole('textbox', { name: 'Source code' }).focus();
    await page.keyboard.insertText('/* edited */');
    await expect(first.locator('.view-lines')).toContainText('edited');
    const tab = await page.context().newPage();
    await tab.goto(siteUrl);
    await expect(tab.locator('.view-lines')).toContainText('my own work');
    await tab.close();

    const opened = page.context().waitForEvent('page');
    await first.getByRole('link', { name: 'Open in syclpad' }).click();
    await expect((await opened).locator('.view-lines')).toContainText('edited');
    expect(teacher.faults.splice(0).filter((fault) => !fault.startsWith(`requested ${courseUrl}`))).toEqual([]);
  } finally {
    course.close();
    course.closeAllConnections();
  }
});
