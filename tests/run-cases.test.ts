/** Each program of cases/run on every device and before every validator, together so that it is parsed and built once. */
import { beforeAll, describe, expect, test } from 'vitest';
import { textOf } from '../engine/codegen/listing.ts';
import { disassembleSpirv } from '../engine/codegen/spirv/disassemble.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { DRIVERS, useAgent } from './support/agent.ts';
import { build, casesIn, executableOf, run, SLOW_TESTS } from './support/programs.ts';
import { assemblePtx, HAS_PTXAS, HAS_SPIRV_TOOLS, spirvTool } from './support/validators.ts';

/** These sweep whole families of the API, and are slow on all but the CPU. */
const SWEEPS =
  /^(api-.*|builtin-families|float-roundings|large-launches|standard-library-in-kernels|stream-formats|vec-interface)\.cpp$/;

/** PoCL takes seconds over any program that it has not seen, so Intel's driver compiles the OpenCL C of the others. */
const FOR_POCL =
  /^(atomics.*|back-end-traps|barrier-in-loop|half-precision|narrow-.*|pointers-.*|reductions|sub-group-.*)\.cpp$/;

const AGENTS = [
  { title: "SPIR-V on Intel's driver", driver: DRIVERS.intel, format: 'spirv' },
  {
    title: "OpenCL C on Intel's driver",
    driver: DRIVERS.intel,
    lack: { format: 'opencl-c' },
    takes: (name) => SLOW_TESTS || !DRIVERS.pocl || !FOR_POCL.test(name),
  },
  {
    title: 'OpenCL C on PoCL',
    driver: DRIVERS.pocl,
    takes: (name) => SLOW_TESTS || !DRIVERS.intel || FOR_POCL.test(name),
  },
  {
    title: 'OpenCL C, for want of sub-groups in SPIR-V',
    driver: DRIVERS.intel,
    format: 'spirv',
    lack: { spirvSubGroupSizes: [] },
    takes: (name) => name === 'sub-group-algorithms.cpp',
  },
  {
    title: 'OpenCL C without double',
    driver: DRIVERS.pocl,
    lack: { emulatesDouble: true },
    takes: (name) => name === 'double-precision.cpp',
  },
].map(({ format = 'opencl-c', takes = () => true, lack, ...agent }) => ({
  ...agent,
  format,
  takes,
  context: useAgent(agent.driver, { lack }),
}));

describe.each(casesIn('run'))('$name', ({ name, source, expected }) => {
  const isEverywhere = SLOW_TESTS || !SWEEPS.test(name);
  const targets = isEverywhere ? 'spir64,nvidia_gpu_sm_50,nvidia_gpu_sm_90' : 'spir64';
  let built;
  const images = () => readExecutable(executableOf(built)).images;

  beforeAll(async () => {
    built = await build({ [name]: source }, [`-fsycl-targets=${targets}`]);
    return () => (built = undefined);
  });

  async function expectOutput(program, device: string, options = {}) {
    const { diagnostics, stdout, exitCode, launches } = await run(program, device, {}, options);
    expect({ diagnostics, stdout, exitCode }).toEqual({ diagnostics: [], stdout: expected(), exitCode: 0 });
    expect(launches.filter(({ backend, simulated }) => backend !== device || simulated)).toEqual([]);
  }

  test('gives the output of DPC++ on the CPU', () => expectOutput(built, 'native_cpu'));

  describe.runIf(isEverywhere)('and', () => {
    test('on WebGPU', () => expectOutput(built, 'webgpu'));

    for (const { title, driver, format, context } of AGENTS.filter(({ takes }) => takes(name))) {
      test.runIf(driver)(`as ${title}`, async () => {
        expect(context.device.format).toBe(format);
        await expectOutput(built, 'opencl', context);
      });
    }

    // Probes go in before the host's optimiser, which therefore only costs time here.
    test('under the checker, with no finding', async () => {
      await expectOutput(await build({ [name]: source }, ['-O0'], { check: true }), 'native_cpu');
    });

    test.runIf(HAS_SPIRV_TOOLS)('has SPIR-V that SPIRV-Tools accepts, and prints as we do', () => {
      for (const { format, code } of images().filter(({ target }) => target === 'spir64')) {
        expect(format).toBe('spirv');
        expect(spirvTool('spirv-val', code)).toEqual({ status: 0, stdout: '', stderr: '' });
        expect(textOf(disassembleSpirv(code))).toBe(spirvTool('spirv-dis', code).stdout);
      }
    });

    test.runIf(HAS_PTXAS)('has PTX of every kernel, which ptxas accepts', () => {
      const all = images();
      const kernelsFor = (wanted) =>
        all
          .filter(({ architecture }) => architecture === wanted)
          .flatMap(({ kernels }) => kernels.map(({ key }) => key));
      for (const architecture of ['sm_50', 'sm_90']) expect(kernelsFor(architecture)).toEqual(kernelsFor(undefined));
      for (const { code } of all.filter(({ target }) => target === 'nvptx64')) {
        expect(assemblePtx(code)).toEqual({ status: 0, errors: [] });
      }
    });
  });
});
