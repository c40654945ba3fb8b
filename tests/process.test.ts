import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { createNodeRunner } from '../workers/node/runner.ts';
import { build, casesIn, DEVICES, REPOSITORY, run, sharedRunner } from './support/programs.ts';

const encode = (text: string) => new TextEncoder().encode(text);
const texts = (files) => Object.fromEntries([...files].map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));

/** A program of cases/process, built once, which does what its first argument names. */
function program(name: string) {
  const { source } = casesIn('process').find((each) => each.name === name);
  let built;
  return {
    lineOf: (mark: string) => source.split('\n').findIndex((line) => line.endsWith(`// ${mark}`)) + 1,
    run: async (
      mode: string,
      { device = 'native_cpu', runner = sharedRunner(), stopWhen = undefined, ...request } = {},
    ) => run(await (built ??= build(source)), device, { args: ['a.out', mode], ...request }, { runner, stopWhen }),
  };
}

const crashes = program('crashes.cpp');
const system = program('system.cpp');
const kernels = program('kernels.cpp');

const runners = [];
function runnerWith(platform) {
  runners.push(createNodeRunner(platform));
  return runners.at(-1);
}
afterAll(() => Promise.all(runners.map((runner) => runner.dispose())));

function expectCrash(result, kind: string, message: string | RegExp, line: number | undefined, exitCode: number) {
  expect(result.diagnostics).toHaveLength(1);
  const [diagnostic] = result.diagnostics;
  expect(diagnostic.message).toMatch(message);
  expect(diagnostic.kind).toBe(kind);
  expect(diagnostic.locations).toMatchObject(line === undefined ? [] : [{ file: 'main.cpp', line }]);
  expect(result).toMatchObject({ ending: 'crashed', exitCode });
}

test.each(casesIn('host'))('host code behaves as with DPC++: $name', async ({ source, expected }) => {
  const result = await run(await build(source));
  expect(result.diagnostics).toEqual([]);
  expect(result.stdout).toBe(expected());
});

describe('a crash', () => {
  test.each([
    ['abort', 'abort', 'the program called abort', 134],
    ['assert', 'assertion', "main: Assertion `zero > 0' failed.", 134],
    ['divide', 'trap', 'integer division by zero', 136],
    ['wild', 'trap', 'invalid memory access', 139],
    ['null-call', 'trap', 'null or invalid function pointer', 139],
    ['deep-frames', 'stack-overflow', 'the stack holds 8 MiB', 139],
    ['deep-calls', 'stack-overflow', 'nested too deeply', 139],
    ['large-array', 'stack-overflow', 'the stack holds 8 MiB', 139],
    ['throw', 'uncaught-exception', 'uncaught exception of type std::runtime_error: no luck', 134],
    ['throw-own', 'uncaught-exception', /type physics::Overheated<std::vector<int, std::allocator<int> ?> ?>$/, 134],
    ['library', 'uncaught-exception', 'std::invalid_argument: stoi: no conversion', 134],
    ['noexcept', 'uncaught-exception', /std::logic_error, leaving .* noexcept function: too late/, 134],
    ['thread', 'uncaught-exception', 'runs host code on one thread', 134],
    ['async', 'uncaught-exception', 'runs host code on one thread', 134],
    ['deadlock', 'deadlock', 'this wait can never end', 134],
  ])('names its cause and its line, and loses no output: %s', async (mode, kind, message, exitCode) => {
    const result = await crashes.run(mode);
    expectCrash(result, kind, message, crashes.lineOf(mode), exitCode);
    expect(result.stdout).toBe('before');
  });

  test.each([
    ['memory', /std::bad_alloc.*4 GiB/],
    ['malloc', /10,000 allocations have failed/],
  ])('comes of allocating for ever: %s', async (mode, message) => {
    const { diagnostics, ...result } = await crashes.run(mode);
    expect(diagnostics[0]).toMatchObject({ severity: 'warning', message: expect.stringContaining('heap is full') });
    expectCrash({ ...result, diagnostics: diagnostics.slice(1) }, 'out-of-memory', message, crashes.lineOf(mode), 134);
  });

  test('names the callers too', async () => {
    const [{ notes }] = (await crashes.run('divide')).diagnostics;
    expect(notes).toMatchObject([{ message: 'called from here', location: { line: crashes.lineOf('caller') } }]);
  });

  test('is reported after a write through a null pointer', async () => {
    expectCrash(await crashes.run('null-write'), 'trap', 'wrote through a null pointer', undefined, 139);
  });

  test('is not caused by recursion that a native stack would hold', async () => {
    expect(await crashes.run('deep-enough')).toMatchObject({ ending: 'exited', exitCode: 0 });
  });

  test('is not what exit is: it runs no handler and no local destructor', async () => {
    expect(await crashes.run('exit')).toMatchObject({ ending: 'exited', exitCode: 3, stdout: 'before' });
  });

  test('is what a file that is no executable gives', async () => {
    const result = await crashes.run('exit', { executable: encode('#!/bin/sh\n') });
    expect(result.ending).toBe('crashed');
    expect(result.diagnostics[0].kind).not.toBe('internal');
  });
});

describe('the system', () => {
  test('passes arguments and the environment', async () => {
    const result = await system.run('', { args: ['a', 'arguments', 'é 世界', ''], environment: { GREETING: 'ça va' } });
    expect(result).toMatchObject({ stdout: '[a][arguments][é 世界][]', stderr: 'ça va' });
  });

  test('passes standard input', async () => {
    expect((await system.run('sum', { input: encode('12 '.repeat(5000)) })).stdout).toBe('Numbers: 60000');
    expect((await system.run('sum')).stdout).toBe('Numbers: 0');
  });

  test('reads inherited input only when the program asks, and can time out while it waits', async () => {
    const pieces = [['1 2', '3 4'], undefined];
    const runner = runnerWith({
      async forwardInput(write, signal) {
        for (const piece of pieces.shift() ?? [await new Promise((end) => (signal.onabort = () => end('')))]) {
          await write(encode(piece));
        }
      },
    });
    await system.run('files', { input: 'inherit', runner });
    expect((await system.run('sum', { input: 'inherit', runner })).stdout).toBe('Numbers: 28');
    const waiting = await system.run('sum', { input: 'inherit', runner, timeLimitSeconds: 0.5 });
    expect(waiting.ending).toBe('timed-out');
  });

  const FILES = { 'data/in.txt': 'given\n', 'log.txt': 'one\n' };
  const expectFiles = (result) => {
    expect(result.stdout).toBe('given\n6\n100\nnot kept\ndata/in.txt\n');
    expect(texts(result.writtenFiles)).toEqual({ 'out/new.txt': 'new', 'log.txt': 'one\ntwo\n' });
  };

  test('has a working directory in memory', async () => {
    const files = new Map(Object.entries(FILES).map(([name, text]) => [name, encode(text)]));
    expectFiles(await system.run('files', { files }));
  });

  test('can start from a real folder, which it leaves alone', async ({ onTestFinished }) => {
    const directory = mkdtempSync(join(tmpdir(), 'syclpad-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    mkdirSync(join(directory, 'data'));
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(directory, name), text);
    expectFiles(await system.run('files', { directory }));
    expect(readdirSync(directory).sort()).toEqual(['data', 'log.txt']);
    expect(readFileSync(join(directory, 'log.txt'), 'utf8')).toBe('one\n');
  });

  test('opens nothing outside its folder, and says why', async ({ onTestFinished }) => {
    const parent = mkdtempSync(join(tmpdir(), 'syclpad-'));
    onTestFinished(() => rmSync(parent, { recursive: true }));
    mkdirSync(join(parent, 'Images'));
    for (const name of ['Images/in.txt', 'beside.txt']) writeFileSync(join(parent, name), 'text');
    const links = { near: 'in.txt', file: '../beside.txt', folder: parent };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(parent, 'Images', name));
    const { stdout, diagnostics } = await system.run('outside', { directory: join(parent, 'Images') });
    expect(stdout).toBe('100001000');
    expect(diagnostics.map(({ message }) => message)).toEqual(
      ['../beside.txt', '../../far.txt', 'file', 'folder/beside.txt'].map(
        (path) => `the program cannot open '${path}', which is outside its working directory`,
      ),
    );
  });

  test('gives the answers of Linux', async () => {
    const expected = readFileSync(join(REPOSITORY, 'tests/cases/process/posix.out'), 'utf8');
    expect(await program('posix.cpp').run('', { input: encode('typed') })).toMatchObject({
      stdout: expected,
      diagnostics: [],
    });
  });

  test.each([
    ['print', 'its output limit of 0.1 MiB', { outputLimitBytes: 100_000 }],
    ['long-file', 'more than 1,024 MiB to files', {}],
    ['many-files', 'more than 20,000 files and folders', {}],
  ])('ends a program that writes for ever, and keeps none of its files: %s', async (mode, message, limits) => {
    const result = await system.run(mode, limits);
    expectCrash(result, 'limit', message, system.lineOf(mode), 134);
    expect([result.writtenFiles.size, (result.stdout + result.stderr).length]).toEqual([
      0,
      limits.outputLimitBytes ?? 0,
    ]);
  });

  test('takes addresses above 2 GiB', async () => {
    const result = await system.run('high', { input: encode('name') });
    expect(result.stdout).toBe('1\nname');
    expect(texts(result.writtenFiles)).toEqual({ name: 'named up there' });
  });
});

describe.each([
  ['four threads', { processors: 4 }],
  ['memory that cannot be shared', { sharesMemory: false }],
])('with %s', (_name, platform) => {
  let started;
  const options = (more = {}) => ({ runner: (started ??= runnerWith(platform)), ...more });
  const MANY = `${Array.from({ length: 1000 }).reduce((value, _, launch) => (value * 31 + launch) % 10007, 5)} 104160\n`;

  test('Stop ends an endless print, with no line lost or out of order', async () => {
    const result = await system.run('print', options({ stopWhen: (output) => output.length > 300_000 }));
    expect(result).toMatchObject({ ending: 'stopped', diagnostics: [] });
    const lines = result.stdout.split('\n').slice(0, -1).map(Number);
    expect(lines.length).toBeGreaterThan(40_000);
    expect(lines.findIndex((line, index) => line !== index + 1 + Math.floor(index / 999))).toBe(-1);
  });

  test('output arrives while the program is busy', async () => {
    const result = await system.run('spin', options({ stopWhen: (output) => output === 'spinning\n' }));
    expect(result.ending).toBe('stopped');
  });

  test('the time limit ends a kernel that spins', async () => {
    const result = await kernels.run('spin', options({ timeLimitSeconds: 1 }));
    expect(result).toMatchObject({ ending: 'timed-out', exitCode: 124, diagnostics: [{ kind: 'time-limit' }] });
  });

  test('launches run whole and in order', async () => {
    const result = await kernels.run('many', options());
    expect(result.stdout).toBe(MANY);
    expect(result.launches).toHaveLength(1005);
  });

  test.each(DEVICES)('kernels take addresses above 2 GiB on %s', async (device) => {
    expect((await kernels.run('high', options({ device }))).stdout).toBe(`1\n${MANY}`);
  });

  test('work-groups of 1,024 have 64 KiB of local memory to themselves', async () => {
    expect((await kernels.run('groups', options())).stdout).toBe('0 wrong\n');
  });

  test('a trap in a kernel names its line', async () => {
    const result = await kernels.run('wild', options());
    expectCrash(result, 'trap', 'in a kernel: invalid memory access', kernels.lineOf('wild'), 139);
  });

  test('a kernel that would overflow its stack does not start', async () => {
    const result = await kernels.run('private', options());
    expectCrash(result, 'stack-overflow', /take 12(\.1)? MiB/, kernels.lineOf('private'), 139);
  });

  test('exceptions work', async () => {
    expectCrash(await crashes.run('throw', options()), 'uncaught-exception', 'no luck', crashes.lineOf('throw'), 134);
  });
});

test.each(DEVICES.flatMap((device) => ['early-return', 'two-barriers'].map((mode) => [device, mode])))(
  'a divergent barrier is named once on %s, and the run goes on: %s',
  async (device, mode) => {
    const locations = [{ file: 'main.cpp', line: kernels.lineOf(mode) }];
    expect(await kernels.run(mode, { device })).toMatchObject({
      exitCode: 0,
      diagnostics: [{ severity: 'warning', kind: 'barrier-divergence', locations }],
    });
  },
);

test.each([
  ['usm', 'out-of-memory', '10,000 allocations have failed'],
  ['small-usm', 'out-of-memory', '10,000 allocations have failed'],
  ['buffers', 'uncaught-exception', 'under 4 GiB in all'],
  ['commands', 'limit', '500,000 commands submitted and unfinished'],
])('a program that takes %s for ever is stopped', async (mode, kind, message) => {
  const { diagnostics, ...result } = await kernels.run(mode);
  expect(diagnostics.length).toBeLessThan(3);
  expectCrash({ ...result, diagnostics: diagnostics.slice(-1) }, kind, message, kernels.lineOf(mode), 134);
});

test('work-items that take a ticket under a lock each keep their own across a barrier', async () => {
  expect((await kernels.run('tickets')).stdout).toBe('11111111');
});

test('submit does not wait for the kernel', async () => {
  expect((await kernels.run('handshake')).stdout).toBe('submitted\n7\n');
});

test('WebGPU works again after a run has left it spinning', async () => {
  expect((await kernels.run('spin', { device: 'webgpu', timeLimitSeconds: 3 })).ending).toBe('timed-out');
  const result = await kernels.run('many', { device: 'webgpu' });
  expect(result.launches).toHaveLength(1005);
  expect(result.launches[0]).toMatchObject({ backend: 'webgpu', simulated: false });
});

test('without WebGPU the machine has a simulated GPU, and says so', async () => {
  const runner = runnerWith({ sharesMemory: false });
  const { devices, notices } = await runner.machine();
  expect(devices).toMatchObject([
    { backend: 'native_cpu', simulated: false, computeUnits: 1 },
    { backend: 'webgpu', type: 'gpu', simulated: true, name: expect.stringContaining('Simulated') },
  ]);
  expect(notices.join('\n')).toMatch(/one thread[^]*GPU device is simulated/);
  const { launches } = await kernels.run('groups', { device: 'webgpu', runner });
  expect(launches).toMatchObject([{ backend: 'webgpu', simulated: true }]);
});
