import { expect, test } from 'vitest';
import { strictDriver } from '../tests/support/strict-driver.ts';
import { Mirror } from './mirror.ts';

const mirrorInMemory = (mostBytes = 1 << 23) => new Mirror(strictDriver().device, mostBytes);

test('keeps its contents as it widens either way', () => {
  const mirror = mirrorInMemory();
  mirror.reserve(9 << 20, 100);
  mirror.write((9 << 20) + 3, Uint8Array.of(1, 2, 3));
  mirror.reserve(8 << 20, 3 << 20);
  expect([...mirror.read((9 << 20) + 3, 3)]).toEqual([1, 2, 3]);
});

test('fills with a pattern of any size, and no further', () => {
  const mirror = mirrorInMemory();
  mirror.reserve(0, 1 << 20);
  mirror.fill(1, 300_000, Uint8Array.of(7, 8, 9));
  expect(
    Buffer.from(mirror.read(0, 300_002)).equals(Buffer.from([0, ...Array(100_000).fill([7, 8, 9]).flat(), 0])),
  ).toBe(true);
});

test('refuses an access outside it, and a size above the limit', () => {
  const mirror = mirrorInMemory(1 << 20);
  mirror.reserve(1 << 16, 1 << 16);
  expect(() => mirror.read((1 << 17) - 1, 2)).toThrow('outside');
  expect(() => mirror.copy(0, 1 << 16, 4)).toThrow('outside');
  expect(() => mirror.reserve(0, 2 << 20)).toThrow('needs 2 MiB');
});

test('copies between spans that overlap as the other devices do', () => {
  const mirror = mirrorInMemory();
  mirror.reserve(0, 5);
  mirror.write(0, Uint8Array.of(1, 2, 3, 4));
  mirror.copy(0, 1, 4);
  expect([...mirror.read(0, 5)]).toEqual([1, 1, 2, 3, 4]);
});
