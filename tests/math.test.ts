/** The accuracy of the built-in functions and of emulated arithmetic, against the host's C library and hardware. */
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { DRIVERS, useAgent } from './support/agent.ts';
import { build, run, SLOW_TESTS } from './support/programs.ts';

const read = (name: string) => readFileSync(new URL(`math/${name}`, import.meta.url), 'utf8');

const DEVICES = [
  { title: 'wasm', backend: 'native_cpu' },
  { title: 'WGSL', backend: 'webgpu' },
  { title: 'SPIR-V', backend: 'opencl', context: useAgent(DRIVERS.intel), isMissing: !DRIVERS.intel },
  { title: 'OpenCL C', backend: 'opencl', context: useAgent(DRIVERS.pocl), isMissing: !DRIVERS.pocl },
];

/** The last column has the back ends that CI has time for: a driver on a CPU takes up to a minute over one program. */
describe.each([
  ['functions.cpp', 'float', ['wasm', 'WGSL', 'SPIR-V']],
  ['functions.cpp', 'double', ['wasm']],
  ['functions.cpp', 'sycl::half', []],
  ['formulas.cpp', 'float', ['wasm', 'WGSL', 'SPIR-V', 'OpenCL C']],
  ['formulas.cpp', 'double', []],
  ['arithmetic.cpp', 'double', ['wasm', 'WGSL', 'SPIR-V']],
])('%s for %s', (file, type, quick) => {
  const source = read(file);
  let built;
  beforeAll(async () => {
    built = await build({ [file]: source, 'harness.hpp': read('harness.hpp') }, ['-O0', `-DREAL=${type}`]);
    return () => (built = undefined);
  });

  for (const { title, backend, context, isMissing } of DEVICES) {
    test.skipIf(isMissing || !(SLOW_TESTS || quick.includes(title)))(
      `stays within its bounds as ${title}`,
      async () => {
        const { exitCode, stdout, stderr, launches } = await run(built, backend, {}, context);
        expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });
        expect(launches.filter(({ simulated }) => simulated)).toEqual([]);

        const rows = stdout.trimEnd().split('\n');
        // The worst error is negative if no case was compared.
        const isOutOfBounds = (row: string) => {
          const [bound, worst] = row.split(' ').slice(1).map(Number);
          return !(worst >= 0 && worst <= bound);
        };
        expect(rows).toHaveLength(source.match(/^ +CHECK/gm).length);
        expect(rows.filter(isOutOfBounds)).toEqual([]);
      },
    );
  }
});
