/** Builds and runs programs through the engine, with one warm compiler and runner for the whole process. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Driver } from '../../engine/driver/build.ts';
import type { BuildOptions, BuildResult } from '../../engine/driver/result.ts';
import { memoryFiles } from '../../engine/toolchain/files.ts';
import { loadNodeToolchain } from '../../workers/node/toolchain.ts';
import { createNodeRunner } from '../../workers/node/runner.ts';
import type { Runner, RunRequest } from '../../workers/runner.ts';

export const REPOSITORY = join(import.meta.dirname, '../..');
export const DEVICES = ['native_cpu', 'webgpu'] as const;

/** Whether to run the few tests that would take CI past its time limit. */
export const SLOW_TESTS = process.env.SLOW_TESTS === '1';

let toolchain: ReturnType<typeof loadNodeToolchain> | undefined;
let driver: Driver | undefined;
let runner: Runner | undefined;

export function sharedToolchain() {
  return (toolchain ??= loadNodeToolchain(join(REPOSITORY, 'public/toolchain')));
}

export function sharedRunner() {
  return (runner ??= createNodeRunner());
}

export async function sharedDriver() {
  return (driver ??= new Driver(await sharedToolchain()));
}

/** A lone source is `main.cpp`. Every .cpp and .c file is an input. */
export async function build(
  sources: string | Record<string, string | Uint8Array>,
  flags: string[] = [],
  options: Partial<BuildOptions> = {},
) {
  const files = typeof sources === 'string' ? { 'main.cpp': sources } : sources;
  const inputs = Object.keys(files).filter((name) => /\.(cpp|c)$/.test(name));
  return (await sharedDriver()).build(['-fsycl', ...flags, ...inputs], memoryFiles(Object.entries(files)), options);
}

export function executableOf(built: BuildResult) {
  const executable = built.outputs.get(built.executable ?? '');
  if (!built.succeeded || !executable) throw new Error(`the build failed:\n${built.log}`);
  return executable;
}

/** `stopWhen` sees all the output so far. */
export async function run(
  built: BuildResult,
  device = 'native_cpu',
  request: Partial<RunRequest> = {},
  { runner = sharedRunner(), stopWhen }: { runner?: Runner; stopWhen?: (output: string) => boolean } = {},
) {
  const environment = { ONEAPI_DEVICE_SELECTOR: `${device}:*`, ...request.environment };
  const events = [];
  const full = { executable: executableOf(built), args: ['a.out'], timeLimitSeconds: 200, ...request, environment };
  let output = '';
  const running = runner.run(full, (event) => {
    events.push(event);
    if (event.kind === 'output' && stopWhen?.((output += Buffer.from(event.bytes).toString()))) running.stop();
  });
  const result = await running.result;
  const text = (stream) =>
    Buffer.concat(events.filter((event) => event.stream === stream).map(({ bytes }) => bytes)).toString();
  const all = (field) => events.flatMap((event) => event[field] ?? []);
  return {
    ...result,
    stdout: text('stdout'),
    stderr: text('stderr'),
    launches: all('launch'),
    diagnostics: all('diagnostic'),
    generated: all('code'),
    events,
  };
}

/** The programs in a folder of tests/cases. */
export function casesIn(folder: string) {
  const directory = join(REPOSITORY, 'tests/cases', folder);
  const read = (name: string) => readFileSync(join(directory, name), 'utf8');
  return readdirSync(directory)
    .filter((name) => name.endsWith('.cpp'))
    .map((name) => ({ name, source: read(name), expected: () => read(name.replace(/cpp$/, 'out')) }));
}
