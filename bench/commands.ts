/** The programs that the benchmark starts: our own command, and the real DPC++. */
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { present } from '../engine/expect.ts';

export const SYCLPAD = [process.execPath, fileURLToPath(new URL('../dist/cli/syclpad.js', import.meta.url))];

/** Every command runs here. */
export const SCRATCH = mkdtempSync(join(tmpdir(), 'syclpad-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true }));

/** Gives its standard output. */
export async function execute([program, ...args]: readonly string[], selector?: string): Promise<string> {
  const env = { ...process.env, ONEAPI_DEVICE_SELECTOR: selector };
  return (await promisify(execFile)(present(program), args, { cwd: SCRATCH, env, maxBuffer: 1 << 26 })).stdout;
}

/** `DPCPP_WRAPPER` names a program that runs its arguments with DPC++ on the path. */
export function withDpcpp(...command: string[]): string[] {
  const wrapper = process.env.DPCPP_WRAPPER;
  return wrapper === undefined ? command : [wrapper, ...command];
}

export const DPCPP_BUILD = ['icpx', '-fsycl', '-O2'];

/** Seconds for the commands to run in turn, with the source as main.cpp. The last must print what is expected. */
export async function timeCommands(
  source: string,
  expected: string,
  commands: string[][],
  selector?: string,
): Promise<number> {
  writeFileSync(join(SCRATCH, 'main.cpp'), source);
  const start = performance.now();
  let output = '';
  for (const command of commands) output = await execute(command, selector);
  if (output !== expected) throw new Error(`${commands.flat().join(' ')} printed:\n${output}`);
  return (performance.now() - start) / 1000;
}

export function timeDpcpp(source: string, expected: string): Promise<number> {
  return timeCommands(source, expected, [withDpcpp(...DPCPP_BUILD, 'main.cpp'), withDpcpp('./a.out')]);
}
