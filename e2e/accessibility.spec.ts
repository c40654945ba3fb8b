import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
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

/** Serious findings in a part of the page. The dark theme changes only colours, so only they are checked again. */
async function audit(page: Page, place: string, part: string): Promise<void> {
  await expect(page.locator(part).getByText('Loading…', { exact: true })).toHaveCount(0);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    const axe = new AxeBuilder({ page })
      .include(part)
      .setLegacyMode()
      .options({ resultTypes: ['violations'] });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect.soft(serious, `${place}, ${colorScheme}`).toEqual([]);
  }
}

const nameOf = async (control: Locator) => (await control.getAttribute('aria-label')) ?? (await control.textContent());

test('finds nothing serious in any pane', async ({ playground }) => {
  const { page } = playground;
  await playground.write(RACE);
  await playground.button('Check').click();
  await playground.end();
  await expect(playground.problems).toContainText('race');
  await audit(page, 'the page', 'html');

  const results = 'section[aria-label="Results"]';
  const tabs = await page.getByRole('tablist', { name: 'Results' }).getByRole('tab').all();
  expect(tabs.length).toBeGreaterThan(5);
  for (const tab of tabs.slice(1)) {
    await tab.click();
    await audit(page, await nameOf(tab), results);
  }
});

test('finds nothing serious in any dialog or menu', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.write('int mine = “pasted”;');
  await audit(page, 'the page, with a notice', 'html');
  const visitLayer = async (place: string) => {
    await page.locator(OPEN_LAYER).waitFor();
    await audit(page, place, OPEN_LAYER);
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
