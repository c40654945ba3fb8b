/** The accuracy of the built-in functions and of emulated arithmetic, against the host's C library and hardware. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { build, DEVICES, run, SLOW_TESTS } from './support/programs.ts';

const read = (name: string) => readFileSync(new URL(`math/${name}`, import.meta.url), 'utf8');

describe.each([
  ['float functions', 'functions.cpp', ['-DREAL=float']],
  ['double functions', 'functions.cpp', ['-DREAL=double']],
  ['double and half arithmetic', 'arithmetic.cpp', []],
])('%s', (_, file, flags) => {
  const source = read(file);
  let built: ReturnType<typeof build> | undefined;

  // A software GPU takes a minute to compile the functions of double.
  const devices = flags.includes('-DREAL=double') && !SLOW_TESTS ? ['native_cpu'] : DEVICES;

  test.each(devices)('stay within their bounds on %s', async (device) => {
    built ??= build({ [file]: source, 'harness.hpp': read('harness.hpp') }, flags);
    const { exitCode, stdout, stderr } = await run(await built, device);
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });

    const rows = stdout.trimEnd().split('\n');
    const isOutOfBounds = (row: string) => {
      const [bound, worst] = row.split(' ').slice(1).map(Number);
      return !(worst <= bound);
    };
    expect(rows).toHaveLength(source.match(/^ +CHECK/gm).length);
    expect(rows.filter(isOutOfBounds)).toEqual([]);
  });
});
