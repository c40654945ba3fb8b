/** A quick run of generated kernels on every back end. `npm run fuzz` runs any number. */
import { beforeAll, describe, expect, test } from 'vitest';
import { readExecutable } from '../../engine/formats/executable.ts';
import { parseModule } from '../../engine/ir/parse.ts';
import { printModule } from '../../engine/ir/print.ts';
import { DRIVERS, useAgent } from '../support/agent.ts';
import { executableOf, run } from '../support/programs.ts';
import { assemblePtx, HAS_PTXAS, HAS_SPIRV_TOOLS, spirvTool } from '../support/validators.ts';
import { printProgram } from './generator/print.ts';
import { buildProgram, kernelsFrom, verdictsOf } from './trial.ts';

/** The last has a mask under which LLVM crashes, if the CPU's lanes test it with `any_true`. */
const KERNELS = [...kernelsFrom(1, 15), ...kernelsFrom(4249, 1)];

describe('generated kernels', () => {
  let built;
  const imageOf = (format) => readExecutable(executableOf(built)).images.find((image) => image.format === format);

  beforeAll(async () => {
    built = await buildProgram(printProgram(KERNELS));
    return () => (built = undefined);
  });

  for (const [title, backend, context, isMissing] of [
    ['wasm', 'native_cpu'],
    ['WGSL', 'webgpu'],
    ['SPIR-V', 'opencl', useAgent(DRIVERS.intel), !DRIVERS.intel],
    [
      'OpenCL C',
      'opencl',
      useAgent(DRIVERS.intel ?? DRIVERS.pocl, { lack: { format: 'opencl-c' } }),
      !DRIVERS.intel && !DRIVERS.pocl,
    ],
  ] as const) {
    test.skipIf(isMissing)(`agree with plain C++ as ${title}`, async () => {
      const result = await run(built, backend, {}, context);
      expect(verdictsOf(KERNELS, result)).toEqual(KERNELS.map(() => 'ok'));
      expect(result.launches).toMatchObject(KERNELS.map(() => ({ backend, simulated: false })));
    });
  }

  test.skipIf(!HAS_PTXAS)('pass ptxas', () => {
    expect(assemblePtx(imageOf('ptx').code)).toEqual({ status: 0, errors: [] });
  });

  test.skipIf(!HAS_SPIRV_TOOLS)('pass spirv-val', () => {
    expect(spirvTool('spirv-val', imageOf('spirv').code)).toMatchObject({ status: 0, stderr: '' });
  });

  test('have IR that prints as it was read', () => {
    const { kernelIr } = imageOf('spirv');
    expect(printModule(parseModule(kernelIr))).toBe(kernelIr);
  });
});

test('a kernel that is wrong in one bit of one work-item is named, and no other', async () => {
  const kernels = kernelsFrom(1, 3);
  const store = /(?<=class Seed2>[^]*?)^ *(home\d+)\[own\] = .*$/m;
  const source = printProgram(kernels).replace(store, '$& if (own == 5) *reinterpret_cast<u8 *>($1 + own) ^= 1;');
  const result = await run(await buildProgram(source, ['spir64']));
  expect(verdictsOf(kernels, result)).toEqual(['ok', expect.stringMatching(/^differs: byte 0 of home\d+\[5\]/), 'ok']);
  expect(result.exitCode).toBe(1);
});
