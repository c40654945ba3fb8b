/** Valid kernels that Intel's CPU driver crashes on or gets wrong, unless the back ends steer it clear. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openAgentDevices } from '../engine/agent/devices.ts';
import { generateSpirv } from '../engine/codegen/spirv/index.ts';
import { parseModule } from '../engine/ir/parse.ts';
import { openNodeSocket } from '../workers/node/socket.ts';
import { buildProgram } from './fuzz/trial.ts';
import { DRIVERS, useAgent } from './support/agent.ts';
import { REPOSITORY, run } from './support/programs.ts';

const read = (name: string) => readFileSync(join(REPOSITORY, 'tests/cases/intel', name), 'utf8');
const KERNEL = { name: 'k', symbol: 'k', argumentBytes: 76, hasWorkGroups: true, usesSubGroups: true };

describe.skipIf(!DRIVERS.intel).each(['spirv', 'opencl-c'])("Intel's driver builds %s", (format) => {
  const context = useAgent(DRIVERS.intel, { lack: { format } });

  test.each([
    ['atomics-across-rounds.ll', { dimensions: 1, subGroupSize: 16 }],
    ['loops-across-rounds.ll', { dimensions: 3, subGroupSize: 8 }],
  ])('of %s', async (name, shape) => {
    const kernelIr = read(name);
    const kernels = [{ ...KERNEL, ...shape }];
    const image = { format: 'spirv', code: generateSpirv(parseModule(kernelIr), kernels), kernelIr, kernels };
    const { devices, close } = await openAgentDevices(context.agent.url, openNodeSocket);
    const device = devices.find(({ description }) => description.backend === 'opencl');
    const { failure } = await device.execute([{ kind: 'load', index: 0, image }]);
    await close();
    expect(failure).toBeUndefined();
  });
});

describe.skipIf(!DRIVERS.intel)("with Intel's own sub-groups", () => {
  const context = useAgent(DRIVERS.intel);

  test('a store to a private array is kept', async () => {
    const built = await buildProgram(read('private-array.cpp'), ['spir64']);
    expect((await run(built, 'opencl', {}, context)).stdout).toBe('reduced ok\n');
  });
});
