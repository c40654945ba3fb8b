/** The real DPC++, as the peer. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { messageOf } from '../engine/expect.ts';

export const BUILD_COMMAND = ['icpx', '-fsycl', '-O2', 'main.cpp'] as const;

export interface Sample {
  readonly ms: number;
  readonly output: string;
}

const BESIDE_CHECKOUT = fileURLToPath(new URL('../../shared/tools/with-dpcpp', import.meta.url));
/** A program that runs its arguments with DPC++ on the path. */
const wrapper = process.env.DPCPP_WRAPPER ?? (existsSync(BESIDE_CHECKOUT) ? BESIDE_CHECKOUT : undefined);

export async function peerVersion(): Promise<string> {
  try {
    return (await execute(['icpx', '--version'], tmpdir())).replace(/\n.*/s, '');
  } catch (error) {
    const remedy = 'Put icpx on the PATH, or set DPCPP_WRAPPER to a program that runs its arguments with it there';
    throw new Error(`DPC++ did not start. ${remedy}. (${messageOf(error)})`, { cause: error });
  }
}

/** The time to build the source and run it. */
export async function timePeer(source: string): Promise<Sample> {
  const folder = await mkdtemp(join(tmpdir(), 'syclpad-bench-'));
  try {
    await writeFile(join(folder, 'main.cpp'), source);
    const start = performance.now();
    await execute(BUILD_COMMAND, folder);
    const output = await execute([join(folder, 'a.out')], folder);
    return { ms: performance.now() - start, output };
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function execute(command: readonly [string, ...string[]], cwd: string): Promise<string> {
  const [program, ...args] = wrapper === undefined ? command : [wrapper, ...command];
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}
