import { describe, expect, test } from 'vitest';
import { DRIVERS, useAgent } from '../support/agent.ts';
import { barriers } from '../support/process-programs.ts';

for (const [title, device, context, isMissing] of [
  ['the CPU', 'native_cpu'],
  ['WebGPU', 'webgpu'],
  ["Intel's OpenCL", 'opencl', useAgent(DRIVERS.intel), !DRIVERS.intel],
  ['PoCL', 'opencl', useAgent(DRIVERS.pocl), !DRIVERS.pocl],
] as const) {
  describe.skipIf(isMissing)(`on ${title}`, () => {
    const runAs = (mode: string) => barriers.run(mode, { device, runner: context?.runner });

    test.each([
      ['early-return', 2 * (32 + 40 + 40)],
      ['two-barriers', 1024],
      ['either-branch', 64 * 3 + 64],
    ])('a divergent barrier is named once, and the run goes on: %s', async (mode, sum) => {
      const locations = [{ file: 'main.cpp', line: barriers.lineOf(mode) }];
      expect(await runAs(mode)).toMatchObject({
        exitCode: 0,
        stdout: `${sum}\n`,
        diagnostics: [{ severity: 'warning', kind: 'barrier-divergence', locations }],
      });
    });

    test('whole groups may return before a barrier', async () => {
      expect(await runAs('whole-groups')).toMatchObject({ stdout: '64\n', diagnostics: [] });
    });
  });
}
