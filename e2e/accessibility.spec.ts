import type { Locator } from '@playwright/test';
import { audit } from './support/axe.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';

const RACE = `#include <iostream>
#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  int *sum = sycl::malloc_shared<int>(1, queue);
  *sum = 0;
  queue.parallel_for(8, [=](sycl::id<1> i) { *sum += i; }).wait();
  std::cout << "done\\n";
  std::cerr << "and a complaint\\n";
  sycl::free(sum, queue);
}`;

const OPEN_LAYER = ':modal, :popover-open';

const nameOf = async (control: Locator) => (await control.getAttribute('aria-label')) ?? (await control.textContent());

test('meets no barrier in any pane', async ({ playground }) => {
  const { page } = playground;
  await playground.write(RACE);
  await playground.button('Check').click();
  await playground.end();
  await expect(playground.problems).toContainText('race');
  await audit(page, 'html');

  const results = 'section[aria-label="Results"]';
  const tabs = await page.getByRole('tablist', { name: 'Results' }).getByRole('tab').all();
  expect(tabs.length).toBeGreaterThan(5);
  for (const tab of tabs.slice(1)) {
    await tab.click();
    await audit(page, results, await nameOf(tab));
  }
});

test('meets no barrier in any dialog or menu', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.write('int mine = “pasted”;');
  await audit(page, 'html');
  const visitLayer = async (place: string) => {
    await page.locator(OPEN_LAYER).waitFor();
    await audit(page, OPEN_LAYER, place);
    await page.keyboard.press('Escape');
    await expect(page.locator(OPEN_LAYER)).toHaveCount(0);
  };

  const openers = await page.locator('button[aria-haspopup]:visible').all();
  expect(openers.length).toBeGreaterThan(7);
  for (const opener of openers) {
    await opener.click();
    await visitLayer(await nameOf(opener));
    await expect(opener).toBeFocused();
  }
  await playground.button('Project').click();
  await page.getByRole('menuitem', { name: 'Paste a bug report' }).click();
  await visitLayer('pasting a report');
  await page.keyboard.press('F1');
  await visitLayer('the shortcuts');
});
