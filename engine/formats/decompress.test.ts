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
