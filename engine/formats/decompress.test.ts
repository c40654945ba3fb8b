import { deflateSync } from 'node:zlib';
import { Unzlib } from 'fflate';
import { expect, test, vi } from 'vitest';
import { ByteReader } from './bytes.ts';
import { decompress } from './decompress.ts';

const expand = (method, bytes, size) => decompress(method, new ByteReader(Uint8Array.from(bytes), 'a'), size);

test('zlib data that is longer than it says is given up at once', () => {
  const push = vi.spyOn(Unzlib.prototype, 'push');
  expect(() => expand('zlib', deflateSync(new Uint8Array(32 << 20)), 100)).toThrow('does not hold the 100 bytes');
  expect(push).toHaveBeenCalledOnce();
});

const header = (size: number) => [0x28, 0xb5, 0x2f, 0xfd, 0x20, size];
const repeated = (count: number, isLast = 1) => [(count << 3) | 2 | isLast, 0, 0, 7];
/** Compressed: three literal bytes, and no sequences. */
const compressed = (isLast = 1) => [(5 << 3) | 4 | isLast, 0, 0, 3 << 3, 1, 2, 3, 0];

test('zstd data is one frame, which is not decoded past its size', () => {
  expect([...expand('zstd', [...header(5), ...repeated(2, 0), ...compressed()], 5)]).toEqual([7, 7, 1, 2, 3]);
  const frame = [...header(5), ...repeated(5)];
  expect(() => expand('zstd', [...frame, ...frame], 5)).toThrow('does not hold the 5 bytes');
  expect(() => expand('zstd', [...header(5), ...repeated(9, 0), ...compressed()], 5)).toThrow('does not hold the 5');
});
