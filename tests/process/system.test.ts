import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeText } from '../../engine/formats/bytes.ts';
import { expectCrash, posix, system, useRunners } from '../support/process-programs.ts';
import { build, casesIn, REPOSITORY, run } from '../support/programs.ts';

const runnerWith = useRunners();
const texts = (files) => Object.fromEntries([...files].map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));

test.each(casesIn('host'))('host code behaves as with DPC++: $name', async ({ source, expected }) => {
  const result = await run(await build(source));
  expect(result.diagnostics).toEqual([]);
  expect(result.stdout).toBe(expected());
});

describe('the system', () => {
  test('passes arguments and the environment', async () => {
    const result = await system.run('', { args: ['a', 'arguments', 'é 世界', ''], environment: { GREETING: 'ça va' } });
    expect(result).toMatchObject({ stdout: '[a][arguments][é 世界][]', stderr: 'ça va' });
  });

  test('passes standard input', async () => {
    expect((await system.run('sum', { input: encodeText('12 '.repeat(5000)) })).stdout).toBe('Numbers: 60000');
    expect((await system.run('sum')).stdout).toBe('Numbers: 0');
  });

  test('reads inherited input only when the program asks, and can time out while it waits', async () => {
    const pieces = [['1 2', '3 4'], undefined];
    const runner = runnerWith({
      async forwardInput(write, signal) {
        for (const piece of pieces.shift() ?? [await new Promise((end) => (signal.onabort = () => end('')))]) {
          await write(encodeText(piece));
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
    const files = new Map(Object.entries(FILES).map(([name, text]) => [name, encodeText(text)]));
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
    expect(await posix.run('', { input: encodeText('typed') })).toMatchObject({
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
    const result = await system.run('high', { input: encodeText('name') });
    expect(result.stdout).toBe('1\nname');
    expect(texts(result.writtenFiles)).toEqual({ name: 'named up there' });
  });
});
