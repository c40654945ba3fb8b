import { readCaseFile } from './support/cases.ts';
import { expect, test } from './support/fixtures.ts';

const RACE = readCaseFile('check/data-race.cpp');
const ATOMIC = 'sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>{count[bin]} += 1;';

test('checks a racy program, follows the finding to its marker, and mends it', async ({ playground }) => {
  const { page, problems, editor } = playground;
  const verdict = page.getByRole('status', { name: 'Checker' });
  const markers = page.getByRole('region', { name: 'Source' }).locator('.squiggly-error');
  await playground.write(RACE);
  await playground.button('Check').click();
  await playground.end();
  await expect(verdict).toHaveText('The checker found 1 error');
  await expect(problems).toContainText('the usual fix');
  await problems
    .getByRole('button', { name: /^data race: work-item 3 reads element 0 of a buffer.*main.cpp:20:/ })
    .click();
  await expect(markers).toHaveCount(1);
  const [marker, line] = await Promise.all([
    markers.boundingBox(),
    editor.locator('.view-line', { hasText: '+=' }).boundingBox(),
  ]);
  expect(Math.abs(marker.y - line.y)).toBeLessThan(line.height / 2);

  await playground.write(RACE.replace('count[bin] += 1;', ATOMIC));
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(verdict).toHaveText('The checker found nothing wrong', { timeout: 120_000 });
  await expect(markers).toHaveCount(0);
});

test('stops a check that would never end, and keeps what it had found', async ({ playground }) => {
  const { page, problems } = playground;
  await playground.write(`#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  int *values = sycl::malloc_shared<int>(8, q);
  for (;;) q.parallel_for(9, [=](sycl::id<1> i) { values[i] = 1; }).wait();
}`);
  await playground.button('Check').click();
  await page.getByText('Found 1 error').waitFor();
  await expect(page.getByRole('progressbar', { name: 'Checking the kernel' })).toBeVisible();
  await playground.button('Stop').click();
  await expect(page.getByRole('status', { name: 'Checker' })).toHaveText(
    'The checker found 1 error before the run was cut short',
  );
  await expect(problems).toContainText('work-item 8 writes element 8 of shared USM that has 8 elements');
});
