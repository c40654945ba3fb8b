/**
 * Times an edit's way to its output in the page, beside DPC++ building and running the same file.
 *
 *   npm run bench -- [CASE... | --all] [--rounds N] [--device native_cpu|webgpu]
 */
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { caseNames, readCase } from '../e2e/support/cases.ts';
import { launchOptions } from '../e2e/support/chromium.ts';
import { Playground } from '../e2e/support/playground.ts';
import { serveSite } from '../e2e/support/site.ts';
import { messageOf, present } from '../engine/expect.ts';
import { applyEdit, EDITS, type Edit } from './edit.ts';
import { checkRebuilt, timePage } from './page.ts';
import { BUILD_COMMAND, peerVersion, timePeer, type Sample } from './peer.ts';

/** Each side's first round of a case warms it, and is not counted. */
const WARM_ROUNDS = 1;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      all: { type: 'boolean' },
      rounds: { type: 'string', default: '5' },
      device: { type: 'string', default: 'native_cpu' },
    },
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number, at least 1');
  if (!['native_cpu', 'webgpu'].includes(values.device)) throw new Error('--device takes native_cpu or webgpu');
  const names = values.all ? caseNames() : positionals.length > 0 ? positionals : ['matrix-add'];
  const unknown = names.find((name) => !caseNames().includes(name));
  if (unknown !== undefined) throw new Error(`tests/cases/run has no case named ${unknown}`);

  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  const load = present(loadavg()[0]).toFixed(1);
  console.log(`Machine  ${cpus()[0]?.model ?? 'unknown'}, ${availableParallelism()} cores, ${memory}, load ${load}`);
  console.log(`Peer     ${await peerVersion()}: ${BUILD_COMMAND.join(' ')}`);
  await withPlayground(async (playground, version) => {
    await playground.chooseDevice(values.device);
    await playground.setCommand(BUILD_COMMAND.join(' '));
    const device = await playground.page.getByLabel('Device', { exact: true }).locator(':checked').innerText();
    console.log(`Page     Chromium ${version}, ${device}`);
    console.log(`\nSeconds from an edit to the end of output: median (least to most) of ${rounds}, interleaved\n`);
    printRow('case', 'edit', 'syclpad', 'DPC++', 'DPC++ / syclpad');
    for (const name of names) {
      for (const edit of EDITS) {
        const cells = await measure(playground, name, edit, rounds).catch((error: unknown) => {
          process.exitCode = 1;
          return [`failed: ${messageOf(error)}`];
        });
        printRow(name, edit.name, ...cells);
      }
    }
  });
}

async function withPlayground(use: (playground: Playground, browserVersion: string) => Promise<void>): Promise<void> {
  const site = await serveSite();
  try {
    const browser = await chromium.launch(launchOptions());
    try {
      const playground = await Playground.open(browser, site.url);
      await playground.page.getByText('Compiler ready', { exact: true }).waitFor();
      await use(playground, browser.version());
    } finally {
      await browser.close();
    }
  } finally {
    site.close();
  }
}

async function measure(playground: Playground, name: string, edit: Edit, rounds: number): Promise<string[]> {
  const { source, expected } = readCase(name);
  const verified = (side: string, { ms, output }: Sample): number => {
    if (output !== expected) throw new Error(`${side} printed:\n${output}`);
    return ms;
  };
  const ours: number[] = [];
  const peers: number[] = [];
  for (let round = 0; round < WARM_ROUNDS + rounds; round++) {
    const edited = applyEdit(edit, source);
    if (edited === undefined) return ['skipped: no kernel is a lambda written in its launch'];
    ours.push(verified('syclpad', await timePage(playground, edited)));
    await checkRebuilt(playground, edit);
    peers.push(verified('DPC++', await timePeer(edited)));
  }
  const [page, peer] = [ours.slice(WARM_ROUNDS), peers.slice(WARM_ROUNDS)];
  return [summary(page), summary(peer), `${(median(peer) / median(page)).toFixed(1)}x`];
}

function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return (present(sorted[(sorted.length - 1) >> 1]) + present(sorted[sorted.length >> 1])) / 2;
}

function summary(samples: readonly number[]): string {
  const seconds = (ms: number): string => (ms / 1000).toFixed(2);
  return `${seconds(median(samples))} (${seconds(Math.min(...samples))} to ${seconds(Math.max(...samples))})`;
}

function printRow(...cells: string[]): void {
  console.log(
    cells
      .map((cell) => cell.padEnd(25))
      .join(' ')
      .trimEnd(),
  );
}

await main().catch((error: unknown) => {
  console.error(`bench: ${messageOf(error)}`);
  process.exitCode = 1;
});
