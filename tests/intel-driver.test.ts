/** Kernels in rounds on which Intel's CPU driver crashes, unless it is kept from making vectors and from hoisting. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openAgentDevices } from '../engine/agent/devices.ts';
import { generateSpirv } from '../engine/codegen/spirv/index.ts';
import { parseModule } from '../engine/ir/parse.ts';
import { openNodeSocket } from '../workers/node/socket.ts';
import { DRIVERS, useAgent } from './support/agent.ts';
import { REPOSITORY } from './support/programs.ts';

const KERNEL = { name: 'k', symbol: 'k', argumentBytes: 76, hasWorkGroups: true, usesSubGroups: true };

describe.skipIf(!DRIVERS.intel).each(['spirv', 'opencl-c'])("Intel's driver builds %s", (format) => {
  const context = useAgent(DRIVERS.intel, { lack: { format } });

  test.each([
    ['atomics-across-rounds.ll', { dimensions: 1, subGroupSize: 16 }],
    ['loops-across-rounds.ll', { dimensions: 3, subGroupSize: 8 }],
  ])('of %s', async (name, shape) => {
    const kernelIr = readFileSync(join(REPOSITORY, 'tests/cases/ir', name), 'utf8');
    const kernels = [{ ...KERNEL, ...shape }];
    const image = { format: 'spirv', code: generateSpirv(parseModule(kernelIr), kernels), kernelIr, kernels };
    const { devices, close } = await openAgentDevices(context.agent.url, openNodeSocket);
    const device = devices.find(({ description }) => description.backend === 'opencl');
    const { failure } = await device.execute([{ kind: 'load', index: 0, image }]);
    await close();
    expect(failure).toBeUndefined();
  });
});
