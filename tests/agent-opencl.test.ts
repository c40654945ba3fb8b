/** Programs through the agent, on real OpenCL drivers. */
import { describe, expect, test } from 'vitest';
import { DRIVERS, useAgent } from './support/agent.ts';
import { build, buildCase, casesIn, chosenCases, run } from './support/programs.ts';

for (const [driver, format] of [
  ['intel', 'spirv'],
  ['pocl', 'opencl-c'],
]) {
  describe.skipIf(!DRIVERS[driver])(`${format} on ${driver}`, () => {
    const context = useAgent(DRIVERS[driver]);

    test('is the code that the driver gets', () => {
      expect(context.agent.devices.find(({ backend }) => backend === 'opencl')).toMatchObject({ type: 'cpu', format });
    });

    test.each(chosenCases())('$name gives the output of DPC++', async ({ name, source, expected }) => {
      const result = await run(await buildCase(name, source), 'opencl', {}, context);
      expect(result.diagnostics).toEqual([]);
      expect(result.stdout).toBe(expected());
      expect(result.launches.filter(({ backend }) => backend !== 'opencl')).toEqual([]);
    });
  });
}

/** The agent greets with its own list of devices, so changing one makes a driver stand in for a lesser one. */
describe.each([
  ['intel', 'sub-group-algorithms.cpp', { spirvSubGroupSizes: [] }],
  ['pocl', 'double-precision.cpp', { emulatesDouble: true }],
])('OpenCL C on %s', (driver, name, lack) => {
  const context = useAgent(DRIVERS[driver]);

  test.skipIf(!DRIVERS[driver])(`runs ${name} on a device with ${JSON.stringify(lack)}`, async () => {
    Object.assign(
      context.agent.devices.find(({ backend }) => backend === 'opencl'),
      lack,
    );
    const { source, expected } = casesIn('run').find((each) => each.name === name);
    expect((await run(await buildCase(name, source), 'opencl', {}, context)).stdout).toBe(expected());
  });
});

/** Its argument says how the kernel misbehaves. */
const MISBEHAVING = `#include <sycl/sycl.hpp>
int main(int, char **argv) {
  const std::string how = argv[1];
  try {
    sycl::queue q{[](sycl::exception_list errors) { for (auto error : errors) std::rethrow_exception(error); }};
    int *p = sycl::malloc_shared<int>(how == "hoard" ? 300 << 20 : 2, q);
    p[0] = how == "spin";
    p[1] = how == "crash" ? 1 << 20 : 0;
    q.single_task([=] {
      while (*static_cast<volatile int *>(p)) {}
      for (int i = 1, count = p[1]; i < count; ++i) p[i * 512u] = i;
      p[0] = 7;
    });
    q.wait_and_throw();
    std::cout << p[0];
  } catch (const sycl::exception &e) {
    std::cout << "caught: " << e.what();
  }
}`;

describe.skipIf(!DRIVERS.pocl)('a run that goes wrong', () => {
  const context = useAgent(DRIVERS.pocl, { limits: { seconds: 15, memoryBytes: 1 << 30 } });
  const attempt = async (how: string, request = {}) =>
    run(await build(MISBEHAVING), 'opencl', { args: ['a.out', how], ...request }, context);

  test.each([
    ['crash', /caught: .*the driver's process ended \(SIG/],
    ['spin', /caught: .*used up its 15 s/],
    ['hoard', /caught: .*allows 1024 MiB/],
  ])('(%s) gives the program an exception, and the next run works', async (how, message) => {
    expect((await attempt(how)).stdout).toMatch(message);
    expect((await attempt('well')).stdout).toBe('7');
  });

  test('and is stopped leaves the agent serving', async () => {
    expect((await attempt('spin', { timeLimitSeconds: 3 })).ending).toBe('timed-out');
    expect((await attempt('well')).stdout).toBe('7');
  });
});
