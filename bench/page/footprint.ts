/** What the page costs in downloads and in memory. */
import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from '@playwright/test';
import { readCase } from '../../e2e/support/cases.ts';
import { Playground, SUCCESS } from '../../e2e/support/playground.ts';
import { present } from '../../engine/expect.ts';
import { printHeading, printRow } from '../figures.ts';
import type { Suite } from '../suite.ts';
import { applyEdit, KERNEL_AND_HOST_EDIT } from './edit.ts';
import { timeRun, withBrowser, withPlayground } from './timing.ts';

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);

/** A proxy counts the bodies as they are sent. It holds back what each stage does not need, which shows that it does not. */
export const download: Suite = () =>
  withBrowser(async (browser, siteUrl) => {
    let bytes = 0;
    const gates = new EventTarget();
    const held = Object.entries({ toolchain: /^\/toolchain\//, offline: /^\/service-worker/ }).map(
      ([name, pattern]) => ({ pattern, opened: once(gates, name) }),
    );
    const proxy = createServer(({ url = '', headers }, response) => {
      void Promise.resolve(held.find(({ pattern }) => pattern.test(url))?.opened).then(() =>
        get(new URL(url, siteUrl), { headers }, (answer) => {
          answer.on('data', (chunk: Buffer) => (bytes += chunk.length));
          answer.pipe(response.writeHead(present(answer.statusCode), answer.headers));
        }),
      );
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    try {
      printHeading('Downloads: MB', 'before', 'in all');
      const playground = await Playground.open(browser, `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`);
      const runOnce = async (): Promise<void> => {
        const { outcome } = await playground.run();
        if (outcome !== SUCCESS) throw new Error(outcome);
      };
      printRow('the editor is usable', megabytes(bytes));
      gates.dispatchEvent(new Event('toolchain'));
      await runOnce();
      printRow('the first run ends', megabytes(bytes));
      gates.dispatchEvent(new Event('offline'));
      await playground.page.getByText('Works offline').waitFor();
      printRow('it works offline', megabytes(bytes));
      bytes = 0;
      await playground.page.reload();
      await runOnce();
      printRow("a second visit's run ends", megabytes(bytes));
    } finally {
      proxy.close().closeAllConnections();
    }
  });

/** The tab's process, which holds its workers too. Linux alone says what is resident. */
async function residentBytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
  return Math.max(...sizes);
}

export const memory: Suite = () =>
  withPlayground(async (playground, browser) => {
    const { source, expected } = readCase('matrix-add');
    printHeading("The tab's resident memory, as matrix-add is edited and run: MB", 'runs', 'least', 'most');
    for (let first = 1; first <= 101; first += 10) {
      const sizes: number[] = [];
      for (let run = 0; run < 10; run++) {
        await playground.write(present(applyEdit(KERNEL_AND_HOST_EDIT, source)));
        await timeRun(playground, expected);
        sizes.push(await residentBytes(browser));
      }
      printRow(`${first} to ${first + 9}`, megabytes(Math.min(...sizes)), megabytes(Math.max(...sizes)));
    }
  });
