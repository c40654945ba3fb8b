import { describe, expect, test } from 'vitest';
import { crashes, expectCrash, kernels, system, useRunners } from '../support/process-programs.ts';
import { DEVICES } from '../support/programs.ts';

const runnerWith = useRunners();

describe.each([
  ['four threads', { processors: 4 }],
  ['memory that cannot be shared', { sharesMemory: false }],
])('with %s', (_name, platform) => {
  let started;
  const options = (more = {}) => ({ runner: (started ??= runnerWith(platform)), ...more });
  const MANY = `${Array.from({ length: 1000 }).reduce((value, _, launch) => (value * 31 + launch) % 10007, 5)} 104160\n`;

  test('Stop ends an endless print, with no line lost or out of order', async () => {
    const result = await system.run('print', options({ stopWhen: (output) => output.length > 300_000 }));
    expect(result).toMatchObject({ ending: 'stopped', diagnostics: [] });
    const lines = result.stdout.split('\n').slice(0, -1).map(Number);
    expect(lines.length).toBeGreaterThan(40_000);
    expect(lines.findIndex((line, index) => line !== index + 1 + Math.floor(index / 999))).toBe(-1);
  });

  test('output arrives while the program is busy', async () => {
    const result = await system.run('spin', options({ stopWhen: (output) => output === 'spinning\n' }));
    expect(result.ending).toBe('stopped');
  });

  test('the time limit ends a kernel that spins', async () => {
    const result = await kernels.run('spin', options({ timeLimitSeconds: 1 }));
    expect(result).toMatchObject({ ending: 'timed-out', exitCode: 124, diagnostics: [{ kind: 'time-limit' }] });
  });

  test('launches run whole and in order', async () => {
    const result = await kernels.run('many', options());
    expect(result.stdout).toBe(MANY);
    expect(result.launches).toHaveLength(1005);
  });

  test.each(DEVICES)('kernels take addresses above 2 GiB on %s', async (device) => {
    expect((await kernels.run('high', options({ device }))).stdout).toBe(`1\n${MANY}`);
  });

  test('work-groups of 1,024 have 64 KiB of local memory to themselves', async () => {
    expect((await kernels.run('groups', options())).stdout).toBe('0 wrong\n');
  });

  test('a trap in a kernel names its line', async () => {
    const result = await kernels.run('wild', options());
    expectCrash(result, 'trap', 'in a kernel: invalid memory access', kernels.lineOf('wild'), 139);
  });

  test('a kernel that would overflow its stack does not start', async () => {
    const result = await kernels.run('private', options());
    expectCrash(result, 'stack-overflow', /take 12(\.1)? MiB/, kernels.lineOf('private'), 139);
  });

  test('exceptions work', async () => {
    expectCrash(await crashes.run('throw', options()), 'uncaught-exception', 'no luck', crashes.lineOf('throw'), 134);
  });
});

test('without WebGPU the machine has a simulated GPU, and says so', async () => {
  const runner = runnerWith({ sharesMemory: false });
  const { devices, notices } = await runner.machine();
  expect(devices).toMatchObject([
    { backend: 'native_cpu', simulated: false, computeUnits: 1 },
    { backend: 'webgpu', type: 'gpu', simulated: true, name: expect.stringContaining('Simulated') },
  ]);
  expect(notices.join('\n')).toMatch(/one thread[^]*GPU device is simulated/);
  const { launches } = await kernels.run('groups', { device: 'webgpu', runner });
  expect(launches).toMatchObject([{ backend: 'webgpu', simulated: true }]);
});
