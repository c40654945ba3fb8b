import { expect, test } from 'vitest';
import { expectCrash, kernels } from '../support/process-programs.ts';

test.each([
  ['usm', 'out-of-memory', '10,000 allocations have failed'],
  ['small-usm', 'out-of-memory', '10,000 allocations have failed'],
  ['buffers', 'uncaught-exception', 'under 4 GiB in all'],
  ['queues', 'limit', '100,000 queues'],
  ['commands', 'limit', '500,000 commands submitted and unfinished'],
])('a program that takes %s for ever is stopped', async (mode, kind, message) => {
  const { diagnostics, ...result } = await kernels.run(mode);
  expect(diagnostics.length).toBeLessThan(3);
  expectCrash({ ...result, diagnostics: diagnostics.slice(-1) }, kind, message, kernels.lineOf(mode), 134);
});

test('work-items that take a ticket under a lock each keep their own across a barrier', async () => {
  expect((await kernels.run('tickets')).stdout).toBe('11111111');
});

test('submit does not wait for the kernel', async () => {
  expect((await kernels.run('handshake')).stdout).toBe('submitted\n7\n');
});

test('WebGPU works again after a run has left it spinning', async () => {
  expect((await kernels.run('spin', { device: 'webgpu', timeLimitSeconds: 3 })).ending).toBe('timed-out');
  const result = await kernels.run('many', { device: 'webgpu' });
  expect(result.launches).toHaveLength(1005);
  expect(result.launches[0]).toMatchObject({ backend: 'webgpu', simulated: false });
});
