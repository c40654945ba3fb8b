import { expect, test, vi } from 'vitest';
import { DeviceSearch, NO_ANSWER } from './device-search.ts';

test('a GPU that does not answer is left out until it does', async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let answer;
  const search = new DeviceSearch(new Promise((resolve) => (answer = resolve)));
  await vi.runAllTimersAsync();
  expect(await search.listing()).toEqual({ descriptions: [], notices: [NO_ANSWER] });
  answer({ descriptions: ['gpu'], notices: [] });
  await vi.runAllTimersAsync();
  expect((await search.listing()).descriptions).toEqual(['gpu']);
});

test('a search that fails says why', async () => {
  const { notices } = await new DeviceSearch(Promise.reject(new Error('no worker'))).listing();
  expect(notices).toEqual(['The search for GPUs failed: no worker']);
});
