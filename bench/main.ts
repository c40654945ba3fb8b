/** npm run bench -- [SUITE...] [--rounds N] [--only NAME]... [--program FILE] */
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { messageOf, present } from '../engine/expect.ts';
import { command } from './cold-command.ts';
import * as kernels from './kernels/suites.ts';
import type { Suite } from './suite.ts';

/** Loaded when asked for, so that the others run on a machine with no browser. */
const inPage =
  (name: keyof typeof import('./page/suites.ts')): Suite =>
  async (options) =>
    (await import('./page/suites.ts'))[name](options);

const IN_PAGE = (['edit', 'again', 'sources', 'download', 'memory'] as const).map(
  (name) => [name, inPage(name)] as const,
);
const SUITES = new Map<string, Suite>([...IN_PAGE, ...Object.entries({ command, ...kernels })]);
const NEED_A_GPU = ['webgpu', 'cuda'];

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: 'string', default: '5' },
      only: { type: 'string', multiple: true, default: [] },
      program: { type: 'string' },
    },
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number, at least 1');
  const known = [...SUITES.keys()];
  const names = positionals.length > 0 ? positionals : known.filter((name) => !NEED_A_GPU.includes(name));
  const unknown = names.find((name) => !SUITES.has(name));
  if (unknown !== undefined) throw new Error(`there is no suite named ${unknown}: choose among ${known.join(', ')}`);

  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  const load = present(loadavg()[0]).toFixed(1);
  console.log(
    `${cpus()[0]?.model ?? 'An unknown processor'}, ${availableParallelism()} cores, ${memory}, load ${load}`,
  );
  console.log(`Each figure is the median (least to most) of ${rounds}, with the sides interleaved.`);
  for (const name of names) await present(SUITES.get(name))({ ...values, rounds }).catch(fail);
}

function fail(error: unknown): void {
  console.error(`bench: ${messageOf(error)}`);
  if (/\bicpx ENOENT/.test(messageOf(error))) {
    console.error('Put icpx on the PATH, or set DPCPP_WRAPPER to a program that runs its arguments with it there.');
  }
  process.exitCode = 1;
}

await main().catch(fail);
