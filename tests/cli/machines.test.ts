import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_TOOLCHAIN } from '../../engine/releases.ts';
import { useCommand } from '../support/command.ts';
import { build, executableOf, REPOSITORY } from '../support/programs.ts';

const { write, report, syclpad } = useCommand();

describe('a simulated machine', () => {
  const NVPTX = 'nvptx64-nvidia-cuda';
  const listing = (name: string) => join(REPOSITORY, 'tests/cases/machines', name);
  const link = async (targets: string, release = 'dpcpp-2025.3') => {
    const source = `#include <sycl/sycl.hpp>
      int main() { sycl::queue{}.single_task([] {}).wait(); }`;
    const toolchain = { ...DEFAULT_TOOLCHAIN, release };
    write('ordered', executableOf(await build(source, [`-fsycl-targets=${targets}`], { toolchain })));
  };

  it('is listed, and is refused with its file named if it is no listing', () => {
    const { stdout } = syclpad(`devices --machine ${listing('sycl-ls-2023.txt')}`, { selector: 'opencl:gpu' });
    expect(stdout).toMatch(/^\[opencl:gpu\]\[opencl:2\] .* Xe Graphics \(simulated\) 3\.0 .*\n$/);
    expect(syclpad('devices --machine in.txt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('in.txt: the listing names no device'),
    });
  });

  it('is offered for a device that is not here', async () => {
    await link(NVPTX);
    const [, option] = /add (--machine \S+)/.exec(syclpad('run ordered', { selector: 'cuda:*' }).stderr);
    expect(syclpad(`run ${option} --report report.json ordered`, { selector: 'cuda:*' }).status).toBe(0);
    expect(report().launches).toMatchObject([{ backend: 'cuda', simulated: true, image: 'nvptx64' }]);
  });

  it.each([
    ['kernel-sets', 'dpcpp-2021.10', `${NVPTX},spir64`, 'cpu-and-cuda', '', 'Kernel sets are not disjoint'],
    [
      'first-image',
      'dpcpp-2020.02',
      `spir64,${NVPTX}`,
      'cpu-and-cuda',
      '',
      'Online compilation is not supported in this context',
    ],
    ['selector-ignores-backend', 'dpcpp-2020.02', NVPTX, 'nvidia-opencl-and-cuda', '', 'PU<U+0001>'],
    ['first-sm', 'dpcpp-2025.3', 'nvidia_gpu_sm_90,nvidia_gpu_sm_70', 'cpu-and-cuda', ' --defect first-sm', 'too new'],
  ])('fails with %s, and passes with its fix', async (defect, release, targets, machine, more, text) => {
    await link(targets, release);
    const line = `run ordered --machine ${listing(`${machine}.txt`)}${more}`;
    const asIn2020 = { selector: '', variables: { SYCL_BE: 'PI_CUDA' } };
    expect(syclpad(line, asIn2020)).toMatchObject({ status: 134, stderr: expect.stringContaining(text) });
    expect(syclpad(`${line} --fix ${defect}`, asIn2020).status).toBe(0);
  });
});

it('lists the devices that the selector leaves', () => {
  expect(syclpad('devices')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\[native_cpu:cpu\]\[native_cpu:0\] .*\n$/),
    stderr: expect.stringContaining('ONEAPI_DEVICE_SELECTOR=native_cpu:* hides'),
  });
});
