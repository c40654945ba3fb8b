import { SUCCESS, type Playground } from '../e2e/support/playground.ts';
import type { Edit } from './edit.ts';
import type { Sample } from './peer.ts';

/** Pastes the source, and times it inside the page: from the press of Run until the page holds all of the output. */
export async function timePage(playground: Playground, source: string): Promise<Sample> {
  await playground.write(source);
  const ms = await playground.button('Run').evaluate(
    (run: HTMLElement) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        let hasStarted = false;
        new MutationObserver((_changes, observer) => {
          const isBusy = document.querySelector('[data-busy="true"]') !== null;
          hasStarted ||= isBusy;
          if (isBusy || !hasStarted) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['data-busy'] });
        run.click();
      }),
  );
  const { outcome, output } = await playground.end();
  if (outcome !== SUCCESS) throw new Error(`${outcome}:\n${output}`);
  return { ms, output };
}

/** Throws if a cache answered for what the edit changed, which would make the time meaningless. */
export async function checkRebuilt(playground: Playground, { changesHost }: Edit): Promise<void> {
  await playground.showTab('Action graph');
  const steps = playground.page.getByRole('listbox', { name: 'Build steps' });
  await steps.waitFor();
  const cached = await steps
    .getByRole('option', { name: changesHost ? /, cached$/ : /(?<!, host), cached$/ })
    .allTextContents();
  if (cached.length > 0) throw new Error(`these steps came from the cache: ${cached.join('; ')}`);
  await playground.showTab('Output');
}
