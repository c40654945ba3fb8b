import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Compiler } from './compiler.ts';

/** What the worker was asked, in order. A check lasts until `finishCheck` is called, and all else ends at once. */
let calls: string[];
let finishCheck: () => void;

class FakeWorker extends EventTarget {
  isAlive = true;
  terminate() {
    if (this.isAlive) calls.push('restart');
    this.isAlive = false;
  }
}

function stepTwice(onGraph) {
  for (const seconds of [100, 200]) setTimeout(() => onGraph([]), 1000 * seconds);
  return new Promise(() => undefined);
}

vi.mock('comlink', () => ({
  proxy: (value) => value,
  wrap: () => ({
    load: async () => undefined,
    warmUp: async () => undefined,
    prepare: async () => undefined,
    async build({ command }, onGraph) {
      calls.push(`build ${command}`);
      if (command === 'endless') await stepTwice(onGraph);
    },
    diagnose({ command }) {
      calls.push(`check ${command}`);
      return new Promise((resolve) => (finishCheck = () => resolve([])));
    },
  }),
}));

const never = new AbortController().signal;
const version = (command: string) => ({ command, files: [], dataFiles: [], file: 'a.cpp', toolchain: undefined });

async function checking(request: ReturnType<typeof version>) {
  const compiler = new Compiler({ toolchainUrl: '/', warmUp: version(''), onStatus: () => undefined });
  const checked = compiler.diagnose(request, never);
  await vi.advanceTimersByTimeAsync(0);
  return { compiler, checked };
}

beforeEach(() => {
  calls = [];
  vi.useFakeTimers();
  vi.stubGlobal('Worker', FakeWorker);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a build passes the checks that have not started, and an abandoned check is never run', async () => {
  const { compiler } = await checking(version('1'));
  void compiler.diagnose(version('2'), never);
  const built = compiler.build(version('3'), never, () => undefined);
  const abandoned = compiler.diagnose(version('4'), AbortSignal.abort());
  finishCheck();
  await Promise.all([built, abandoned]);
  expect(calls).toEqual(['check 1', 'build 3']);
});

test('a build does not wait for an endless check of older text', async () => {
  const { compiler, checked } = await checking(version('1'));
  void compiler.build(version('2'), never, () => undefined);
  await vi.advanceTimersByTimeAsync(5000);
  expect(calls).toEqual(['check 1', 'restart', 'build 2']);
  expect(await checked).toBeUndefined();
});

test('a slow check of the same text goes on, up to its limit', async () => {
  const request = version('1');
  const { compiler } = await checking(request);
  void compiler.build(request, never, () => undefined);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(calls).toEqual(['check 1']);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(calls).toEqual(['check 1', 'restart', 'build 1']);
});

test('a build goes on while it makes progress, is stopped when it makes none, and the next one works', async () => {
  const compiler = new Compiler({ toolchainUrl: '/', warmUp: version(''), onStatus: () => undefined });
  const failure = compiler.build(version('endless'), never, () => undefined).catch((error) => error);
  await vi.advanceTimersByTimeAsync(319_000);
  expect(calls).toEqual(['build endless']);
  await vi.advanceTimersByTimeAsync(2000);
  expect((await failure).diagnostics).toMatchObject([{ kind: 'limit', message: expect.stringContaining('120 s') }]);
  await compiler.build(version('next'), never, () => undefined);
  expect(calls).toEqual(['build endless', 'restart', 'build next']);
});
