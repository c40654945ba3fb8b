import { type Browser, chromium } from '@playwright/test';
import { launchOptions, WITH_WEBGPU } from '../../e2e/support/chromium.ts';
import { Playground, SUCCESS } from '../../e2e/support/playground.ts';
import { serveSite } from '../../e2e/support/site.ts';

export async function withBrowser(
  use: (browser: Browser, siteUrl: string) => Promise<void>,
  flags: string[] = [],
): Promise<void> {
  const site = await serveSite();
  try {
    const browser = await chromium.launch(launchOptions([WITH_WEBGPU, ...flags]));
    await use(browser, site.url).finally(() => browser.close());
  } finally {
    site.close();
  }
}

/** With its compiler warm, on the host device. */
export function withPlayground(use: (playground: Playground, browser: Browser) => Promise<void>): Promise<void> {
  return withBrowser(async (browser, siteUrl) => {
    const playground = await Playground.open(browser, siteUrl);
    await playground.page.getByText('Compiler ready', { exact: true }).waitFor();
    await playground.chooseDevice('native_cpu');
    await use(playground, browser);
  });
}

/**
 * Seconds, measured inside the page: from the press of Run until the page holds all of the expected output. Given a
 * source, it pastes that first, and Run follows before the check while typing can do the front end's work.
 */
export async function timeRun(playground: Playground, expected: string, source?: string): Promise<number> {
  const timer = await playground.button('Run').evaluateHandle((run: HTMLElement, awaitsPaste) => {
    const ms = new Promise<number>((resolve) => {
      let start = 0;
      let hasStarted = false;
      new MutationObserver((_changes, observer) => {
        const isBusy = document.querySelector('[data-busy="true"]') !== null;
        hasStarted ||= isBusy;
        if (isBusy || !hasStarted) return;
        observer.disconnect();
        resolve(performance.now() - start);
      }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-busy'] });
      const pasted = new Promise((done) => addEventListener('paste', done, { once: true, capture: true }));
      void Promise.resolve(awaitsPaste && pasted).then(() =>
        setTimeout(() => {
          start = performance.now();
          run.click();
        }, 100),
      );
    });
    return { ms };
  }, source !== undefined);
  if (source !== undefined) await playground.write(source);
  const ms = await timer.evaluate((started) => started.ms);
  const { outcome, output } = await playground.end();
  if (outcome !== SUCCESS || output !== expected) throw new Error(`${outcome}:\n${output}`);
  return ms / 1000;
}

/** Whether the last build ran clang's front end, as the action graph tells it. */
export async function ranFrontEnd(playground: Playground): Promise<boolean> {
  await playground.showTab('Action graph');
  const compilers = playground.page.getByRole('option', { name: /(^|\s)compiler\b/ });
  await compilers.first().waitFor();
  const count = await compilers.and(playground.page.getByRole('option', { name: /, ran\b/ })).count();
  await playground.showTab('Output');
  return count > 0;
}
