/** What the page costs in downloads and in memory. */
import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from '@playwright/test';
import { readCase } from '../../e2e/support/cases.ts';
import { BRIEF_VISIT } from '../../e2e/support/chromium.ts';
import { plainHost } from '../../e2e/support/plain-host.ts';
import { Playground } from '../../e2e/support/playground.ts';
import { present } from '../../engine/expect.ts';
import { median, printHeading, printRow, summary, times } from '../figures.ts';
import type { Suite } from '../suite.ts';
import { applyEdit, KERNEL_AND_HOST_EDIT } from './edit.ts';
import { timeRun, withBrowser, withPlayground } from './timing.ts';

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);

/** Counts the bodies that a host sends, whatever they are for. */
async function countingProxy(hostUrl: string): Promise<{ url: string; bytes: number; close(): void }> {
  const server = createServer(({ url = '', headers }, response) => {
    get(new URL(url, hostUrl), { headers }, (answer) => {
      answer.on('data', (chunk: Buffer) => (proxy.bytes += chunk.length));
      answer.pipe(response.writeHead(present(answer.statusCode), answer.headers));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${new URL(hostUrl).pathname}`;
  const proxy = { url, bytes: 0, close: () => server.close().closeAllConnections() };
  return proxy;
}

const STAGES = ['the editor is usable', 'the first output', 'it works offline', "a second visit's output"];

/** The bytes at each of `STAGES`. The last counts from the second visit's start. */
async function visitTwice(browser: Browser, hostUrl: string): Promise<number[]> {
  const proxy = await countingProxy(hostUrl);
  try {
    const playground = await Playground.open(browser, proxy.url);
    const counts = [proxy.bytes];
    const run = async (): Promise<void> => {
      await playground.button('Run').click();
      await playground.log.getByText('squared').first().waitFor();
      counts.push(proxy.bytes);
    };
    await run();
    await playground.page.getByText('Works offline').waitFor();
    counts.push(proxy.bytes);
    proxy.bytes = 0;
    await playground.page.reload();
    await run();
    await playground.close();
    return counts;
  } finally {
    proxy.close();
  }
}

export const download: Suite = () =>
  withBrowser(
    async (browser, siteUrl) => {
      const served = await visitTwice(browser, siteUrl);
      const host = await plainHost(siteUrl);
      const plain = await visitTwice(browser, host.url).finally(() => host.close());
      printHeading('Downloads: MB in all', 'until', 'syclpad serve', 'a host that adds nothing');
      STAGES.forEach((stage, index) =>
        printRow(stage, ...[served, plain].map((counts) => megabytes(present(counts[index])))),
      );
    },
    [BRIEF_VISIT],
  );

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
    printHeading("The tab's resident memory, as matrix-add is edited and run: MB", 'runs', 'median (least to most)');
    const medians: number[] = [];
    for (let first = 1; first <= 100; first += 10) {
      const sizes: number[] = [];
      for (let run = 0; run < 10; run++) {
        await timeRun(playground, expected, present(applyEdit(KERNEL_AND_HOST_EDIT, source)));
        sizes.push((await residentBytes(browser)) / 1e6);
      }
      printRow(`${first} to ${first + 9}`, summary(sizes));
      medians.push(median(sizes));
    }
    printRow('growth', times(present(medians.at(-1)) / present(medians[0])));
  });
