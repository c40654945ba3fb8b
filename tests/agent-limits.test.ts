/** The agent's limits, on a real OpenCL driver. */
import { describe, expect, test } from 'vitest';
import { DRIVERS, useAgent } from './support/agent.ts';
import { build, run } from './support/programs.ts';

/** Its argument says how the kernel misbehaves. */
const MISBEHAVING = `#include <sycl/sycl.hpp>
int main(int, char **argv) {
  const std::string how = argv[1];
  try {
    sycl::queue q{[](sycl::exception_list errors) { for (auto error : errors) std::rethrow_exception(error); }};
    int *p = sycl::malloc_shared<int>(how == "hoard" ? 150 << 20 : 2, q);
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
  // The agent reads its limits as each run starts.
  const limits = { seconds: 60, memoryBytes: 512 << 20 };
  const context = useAgent(DRIVERS.pocl, { limits });
  async function attempt(how: string, { seconds = 60, ...request } = {}) {
    limits.seconds = seconds;
    return run(await build(MISBEHAVING), 'opencl', { args: ['a.out', how], ...request }, context);
  }

  test.each([
    ['crash', /caught: .*the driver's process ended \(SIG/, {}],
    ['spin', /caught: .*used up its 3 s/, { seconds: 3 }],
    ['hoard', /caught: .*allows 512 MiB/, {}],
  ])('(%s) gives the program an exception, and the next run works', async (how, message, options) => {
    expect((await attempt(how, options)).stdout).toMatch(message);
    expect((await attempt('well')).stdout).toBe('7');
  });

  test('and is stopped leaves the agent serving', async () => {
    expect((await attempt('spin', { timeLimitSeconds: 3 })).ending).toBe('timed-out');
    expect((await attempt('well')).stdout).toBe('7');
  });
});
