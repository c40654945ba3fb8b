/** On today's release, the order of `-fsycl-targets` changes nothing that a program does. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STOCK_MACHINES } from '../engine/lab/machines.ts';
import { build, run, SLOW_TESTS } from './support/programs.ts';

const TARGETS = [
  ...['spir64', 'spir64_x86_64', 'intel_gpu_pvc', 'intel_gpu_acm_g10', 'native_cpu', 'wgsl'],
  ...['nvidia_gpu_sm_50', 'nvidia_gpu_sm_75', 'nvidia_gpu_sm_90', 'amd_gpu_gfx90a', 'amd_gpu_gfx908'],
];

/** It says which device is the default, and what each device makes of two kernels. */
const SOURCE = `#include <sycl/sycl.hpp>
int main() {
  std::cout << sycl::device().get_info<sycl::info::device::name>() << '\\n';
  for (const sycl::device &device : sycl::device::get_devices()) try {
    sycl::queue queue{device, sycl::property::queue::in_order()};
    int *data = sycl::malloc_shared<int>(4, queue);
    queue.parallel_for<class Fill>(4, [=](sycl::id<1> i) { data[i] = i + 2; });
    queue.single_task<class Fold>([=] { data[0] = data[0] * data[1] * (data[1] + data[2]); }).wait();
    std::cout << data[0] << '\\n';
  } catch (const sycl::exception &error) {
    std::cout << "refused: " << error.code().message() << '\\n';
  }
}`;

async function resultOf(targets: string[], machine: string) {
  const built = await build(SOURCE, ['-O0', `-fsycl-targets=${targets.join(',')}`]);
  const { exitCode, stdout, launches } = await run(built, '*', { machine });
  return { exitCode, stdout, launches: launches.map(({ kernel, device, image }) => [kernel, device, image]) };
}

test('any targets, in any order, give the same output from the same images', async () => {
  const orders = fc
    .subarray(TARGETS, { minLength: 2, maxLength: 5 })
    .chain((targets) => fc.tuple(fc.constant(targets), fc.shuffledSubarray(targets, { minLength: targets.length })))
    .filter(([one, other]) => one.join() !== other.join());
  const machines = fc.constantFrom('', ...Object.values(STOCK_MACHINES).map(({ listing }) => listing));
  const lines = new Set();

  const property = fc.asyncProperty(orders, machines, async ([one, other], machine) => {
    const result = await resultOf(one, machine);
    expect(await resultOf(other, machine)).toEqual(result);
    for (const line of result.stdout.split('\n').slice(1, -1)) lines.add(line.replace(/:.*/, ''));
  });
  await fc.assert(property, { seed: 1, numRuns: SLOW_TESTS ? 100 : 10 });
  expect(lines).toEqual(new Set(['42', 'refused']));
});
