import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keepHeader } from './toolchain.ts';

test('only the latest precompiled headers stay in the cache', async ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'syclpad-cache-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const time of [1, 2, 3, 4, 5, 6]) {
    await keepHeader(folder, `${time}.pch`, Uint8Array.of(time));
    utimesSync(join(folder, `${time}.pch`), time, time);
  }
  expect(readdirSync(folder).sort()).toEqual(['3.pch', '4.pch', '5.pch', '6.pch']);
});
