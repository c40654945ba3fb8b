import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { writeInside } from './disk.ts';

const parent = mkdtempSync(join(tmpdir(), 'syclpad-disk-'));
const folder = join(parent, 'work');
mkdirSync(folder);
symlinkSync('..', join(folder, 'up'));
symlinkSync('../nothing-yet', join(folder, 'dangling'));
afterAll(() => rmSync(parent, { recursive: true }));

it("saves a program's file, making its folder", () => {
  writeInside(folder, 'out/data.bin', Uint8Array.of(65));
  expect(readFileSync(join(folder, 'out/data.bin'), 'utf8')).toBe('A');
});

it.each(['../x', '../work-too/x', 'up/x', 'dangling', 'dangling/x'])('saves nothing outside through %s', (path) => {
  expect(() => writeInside(folder, path, Uint8Array.of(65))).toThrow(`cannot save the program's file '${path}'`);
  expect(readdirSync(parent)).toEqual(['work']);
});
