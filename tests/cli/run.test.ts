import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { LITTLE_MEMORY, useCommand } from '../support/command.ts';
import { build, executableOf, REPOSITORY } from '../support/programs.ts';

const { folder, read, write, report, syclpad, start } = useCommand();

describe('a program', () => {
  let first;
  beforeAll(() => {
    first = syclpad('run --report report.json -DSCALE=10 src/main.cpp -o app -- --help', { input: '4' });
  });

  it('gets its arguments, streams and files, and gives its status', () => {
    expect(first).toEqual({ status: 3, stdout: '--help 40\n', stderr: 'to stderr\n' });
    expect(read('out.txt')).toBe('50');
    expect(report()).toEqual({
      version: 1,
      exitCode: 3,
      diagnostics: [],
      launches: [
        expect.objectContaining({ kernel: '_ZTS5Scale', backend: 'native_cpu', simulated: false, image: 'spir64' }),
      ],
      timings: { buildMs: expect.any(Number), runMs: expect.any(Number) },
    });
  });

  it('is not checked from an executable without probes', () => {
    expect(syclpad('run --check app')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('built without --check'),
    });
  });

  it('fails by a finding alone', async () => {
    const source = readFileSync(join(REPOSITORY, 'tests/cases/check/data-race.cpp'));
    write('racy', executableOf(await build({ 'data-race.cpp': source }, [], { check: true })));
    expect(syclpad('run --check --report report.json racy').stderr).toContain('the checker found 1 error');
    expect(report()).toMatchObject({ exitCode: 1, diagnostics: [{ kind: 'data-race', locations: [{ line: 20 }] }] });
  });

  it('runs again from its executable, on the device that the environment names', () => {
    expect(syclpad('run --report=report.json app', { input: '7', selector: 'webgpu:*' }).stdout).toBe(' 70\n');
    expect(report()).toMatchObject({ launches: [{ backend: 'webgpu' }], timings: { buildMs: 0 } });
  });

  it('writes a Chrome trace, and fails if it cannot', () => {
    expect(syclpad('run --trace trace.json app', { input: '7' })).toMatchObject({ status: 3, stdout: ' 70\n' });
    expect(JSON.parse(read('trace.json')).traceEvents.filter(({ cat }) => cat === 'kernel')).toMatchObject([
      { name: '#1 Scale', ph: 'X', args: { source: 'src/main.cpp:13', global: [2], time: 'measured' } },
    ]);
    expect(syclpad('run --trace src app', { input: '7' })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/error: .*src/),
    });
  });

  it('is stopped by the time limit', () => {
    expect(syclpad('run --time-limit 0.5 --report report.json app -- spin').status).toBe(124);
    expect(report()).toMatchObject({ exitCode: 124, diagnostics: [{ severity: 'error' }] });
  });

  it('is stopped by the output limit, with little memory', () => {
    const { status, stdout, stderr } = syclpad('run --output-limit 0.125 app -- forever', LITTLE_MEMORY);
    expect([status, stdout.length]).toEqual([134, 1 << 17]);
    expect(stderr).toMatch(/^src\/main.cpp:7:\d+: error: .* output limit/);
  });

  it.each([
    ['its reader goes away', (child) => child.stdout.destroy(), 141],
    ['it is interrupted', (child) => child.kill('SIGINT'), 130],
  ])('ends when %s', async (_, stop, status) => {
    const child = start('run app -- forever');
    await once(child.stdout, 'data');
    stop(child);
    expect((await once(child, 'exit'))[0]).toBe(status);
  });

  it('can be inspected', () => {
    const { images } = JSON.parse(syclpad('inspect app --json --extract images').stdout);
    expect(images).toMatchObject([{ target: 'spir64', format: 'spirv', kernels: ['_ZTS5Scale'] }]);
    const files = readdirSync(join(folder, 'images'));
    expect(files.map((name) => readFileSync(join(folder, 'images', name)).length)).toEqual([images[0].size]);
  });

  it('is refused once it is damaged', () => {
    write('cut', readFileSync(join(folder, 'app')).subarray(0, -9));
    expect(syclpad('run cut')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/cut is damaged at offset \d+/),
    });
  });
});
