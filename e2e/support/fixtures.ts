import { type Browser, chromium, test as base, expect, type Page } from '@playwright/test';
import { BRIEF_VISIT, launchOptions, WITH_WEBGPU, WITHOUT_ADDRESS_BAR } from './chromium.ts';
import { Playground } from './playground.ts';
import { serveSite } from './site.ts';

export { expect };

type Options = Parameters<typeof Playground.open>[2];

interface PerTest {
  /** The shared page, whose compiler is warm, back on the first program. */
  playground: Playground;
  /** Opens the site in a profile of its own. */
  visit: (options?: Options, url?: string) => Promise<Playground>;
}

export const test = base.extend<PerTest, { siteUrl: string; sharedPlayground: Playground; visitorsBrowser: Browser }>({
  siteUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: 'worker' },
  ],
  sharedPlayground: [
    async ({ browser, siteUrl }, use) => {
      const playground = await Playground.open(browser, siteUrl);
      await use(playground);
      await playground.close();
    },
    { scope: 'worker' },
  ],
  visitorsBrowser: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await chromium.launch(launchOptions([WITH_WEBGPU, BRIEF_VISIT, WITHOUT_ADDRESS_BAR]));
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  playground: async ({ sharedPlayground: playground }, use) => {
    await playground.openLesson('Start without a lesson');
    await playground.chooseDevice();
    await playground.showTab('Output');
    await use(playground);
    expect(playground.faults.splice(0)).toEqual([]);
  },
  visit: async ({ visitorsBrowser: browser, siteUrl }, use) => {
    const opened: Playground[] = [];
    await use(async (options, url = siteUrl) => {
      opened.push(await Playground.open(browser, url, options));
      return opened.at(-1)!;
    });
    for (const playground of opened) await playground.close();
    expect(opened.flatMap(({ faults }) => faults)).toEqual([]);
  },
});

/** For a visit that builds nothing: the toolchain never arrives, which spares the machine its warm-up. */
export const WITHOUT_COMPILER = {
  prepare: (page: Page) => page.context().route('**/toolchain/**', () => undefined),
};
