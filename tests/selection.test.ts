/** Real programs on simulated machines: the runtime's defects, and the order lab. */
import { describe, expect, it } from 'vitest';
import { Driver } from '../engine/driver/build.ts';
import { buildScript } from '../engine/driver/script/build-script.ts';
import { compareCells, orderEffects } from '../engine/lab/differences.ts';
import { STOCK_MACHINES } from '../engine/lab/machines.ts';
import { runOrderLab } from '../engine/lab/order-lab.ts';
import { contentsOf, createProject } from '../engine/project/project.ts';
import { DEFAULT_TOOLCHAIN } from '../engine/releases.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { build, run, sharedDriver, sharedRunner, sharedToolchain } from './support/programs.ts';

const MODERN = `#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(1, q);
  q.single_task([=] { *p = 42; }).wait();
  std::cout << *p << '\\n';
}`;

/** As in 2020: a selector class, two kernels, and a handler for the old exceptions. */
const OLD = `#include <CL/sycl.hpp>
using namespace cl::sycl;
int main() try {
  queue q{default_selector{}};
  buffer<int, 1> b{range<1>{1}};
  q.submit([&](handler &h) { auto a = b.get_access<access::mode::write>(h); h.single_task<class Set>([=] { a[0] = 6; }); });
  q.submit([&](handler &h) { auto a = b.get_access<access::mode::read_write>(h); h.single_task<class Scale>([=] { a[0] *= 7; }); });
  std::cout << b.get_access<access::mode::read>()[0] << '\\n';
} catch (const feature_not_supported &e) {
  std::cerr << "feature_not_supported: " << e.what();
  return 2;
} catch (const compile_program_error &e) {
  std::cerr << "compile_program_error: " << e.what();
  return 3;
}`;

const NVPTX = 'nvptx64-nvidia-cuda';
const choose = (choice) => ({ ...DEFAULT_TOOLCHAIN, ...choice });

async function lab(source, command, machine, choice = {}, driver = undefined) {
  const { listing } = STOCK_MACHINES[machine];
  const project = createProject({
    files: [{ name: 'main.cpp', text: source }],
    command,
    toolchain: choose(choice),
    machine: listing,
  });
  const runner = sharedRunner();
  return runOrderLab(project, (await runner.machine(listing)).devices, {
    async build(text) {
      const built = await buildScript(
        driver ?? (await sharedDriver()),
        text,
        memoryFiles(contentsOf(project)),
        project,
      );
      return { ...built, commands: built.builds };
    },
    run: (settings, onEvent) => runner.run(settings, onEvent).result,
  });
}

/** For a cell that passed with the right answer, its image. For any other, why not. */
const outcomes = ({ rows }) =>
  rows.map(
    ({ build, cells }) =>
      build.failure ?? cells.map((cell) => cell.failure ?? (cell.stdout === '42\n' && cell.images.join())),
  );
const saying = (text) => expect.stringContaining(text);
const targeting = (targets) => `clang++ -fsycl -fsycl-targets=${targets} main.cpp`;

describe.each([
  ['a program of today', MODERN],
  ['a program of 2020', OLD],
])('%s', (_, source) => {
  it('aborts with NVPTX first once the build is fixed, and then passes with the second fix', async () => {
    const command = targeting(`spir64_x86_64,${NVPTX}`);
    const good = ['spir64_x86_64', 'nvptx64:sm_50'];
    const broken = await lab(source, command, 'cpu-and-cuda', { release: 'dpcpp-2021.10' });
    expect(outcomes(broken)).toEqual([good, Array(2).fill(saying('Kernel sets are not disjoint'))]);
    expect(broken.rows[1].cells[0]).toMatchObject({ exitCode: 134, stdout: '', stderr: saying('--fix kernel-sets') });
    const fixed = await lab(source, command, 'cpu-and-cuda', { release: 'dpcpp-2021.10', fixes: ['kernel-sets'] });
    expect([outcomes(fixed), orderEffects(fixed)]).toEqual([[good, good], []]);
  });

  it('gives CUDA the first image, in one of the four combinations of order and backend', async () => {
    const command = targeting('spir64-unknown-unknown-sycldevice,nvptx64-unknown-unknown-sycldevice');
    const good = ['spir64', 'nvptx64:sm_50'];
    const choice = { release: 'dpcpp-2020.02', fixes: ['selector-ignores-backend'] };
    const broken = await lab(source, command, 'cpu-and-cuda', choice);
    expect(outcomes(broken)).toEqual([['spir64', 'Online compilation is not supported in this context'], good]);
    expect(broken.rows[0].cells[1].exitCode).toBe(source === OLD ? 2 : 134);
    const fixed = await lab(source, command, 'cpu-and-cuda', { ...choice, fixes: [...choice.fixes, 'first-image'] });
    expect(outcomes(fixed)).toEqual([good, good]);
  });

  it('runs a CUDA build through OpenCL', async () => {
    const built = await build(source, [`-fsycl-targets=${NVPTX}`], { toolchain: choose({ release: 'dpcpp-2020.02' }) });
    const runWith = (...fixes) =>
      run(built, '', {
        machine: STOCK_MACHINES['nvidia-opencl-and-cuda'].listing,
        environment: { ONEAPI_DEVICE_SELECTOR: '', SYCL_BE: 'PI_CUDA' },
        toolchain: fixes.length > 0 ? choose({ release: 'dpcpp-2020.02', fixes }) : undefined,
      });
    const said = ({ stderr, diagnostics }) => stderr + diagnostics.map(({ message }) => message).join('\n');
    const broken = await runWith();
    expect(broken.exitCode).toBe(source === OLD ? 3 : 134);
    for (const text of [
      'PU<U+0001>',
      'source file is not valid UTF-8',
      'CL_INVALID_VALUE (-30)',
      '--fix selector-ignores-backend',
    ]) {
      expect(said(broken)).toContain(text);
    }
    expect(said(await runWith('first-image'))).toContain('PI_INVALID_BINARY (-42)');
    expect(await runWith('selector-ignores-backend')).toMatchObject({
      stdout: '42\n',
      launches: expect.arrayContaining([
        expect.objectContaining({ backend: 'cuda', simulated: true, image: 'nvptx64' }),
      ]),
    });
  });
});

it('takes the best SM version in any order, and the first with the defect', async () => {
  const command = targeting('nvidia_gpu_sm_70,nvidia_gpu_sm_80,nvidia_gpu_sm_90');
  const onCuda = async (choice) => outcomes(await lab(MODERN, command, 'cpu-and-cuda', choice)).map(([, cuda]) => cuda);
  expect(await onCuda({})).toEqual(Array(6).fill('nvptx64:sm_80'));
  expect(await onCuda({ defects: ['first-sm'] })).toEqual(
    ['nvptx64:sm_70', 'nvptx64:sm_80', saying('too new')].flatMap((outcome) => [outcome, outcome]),
  );
});

describe('the order lab', () => {
  it('costs one front-end pass for every order of a script, and runs an AMD image', async () => {
    const flags = `-fsycl -fsycl-targets=spir64,amdgcn-amd-amdhsa,${NVPTX} -Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx90a`;
    const script = `icpx ${flags} -c main.cpp\nicpx ${flags} main.o -o app\nONEAPI_DEVICE_SELECTOR=cuda:* ./app`;
    const matrix = await lab(MODERN, script, 'cpu-and-hip', {}, new Driver(await sharedToolchain()));
    expect(outcomes(matrix)).toEqual(Array(6).fill(['spir64', 'amdgcn:gfx90a']));
    expect(new Set(matrix.rows.map(({ build }) => build.images.map(({ label }) => label).join())).size).toBe(6);
    expect(matrix.frontEndPasses).toBe(1);
  });

  it('shows an order that does not build, and marks the node that pairs wrongly', async () => {
    const matrix = await lab(MODERN, targeting(`spir64_x86_64,${NVPTX}`), 'cpu-and-cuda', { release: 'dpcpp-2021.09' });
    expect(outcomes(matrix)).toEqual([['spir64_x86_64', 'nvptx64:sm_50'], saying('cannot find libdevice for .')]);
    const [good, bad] = compareCells(matrix, orderEffects(matrix)[0]);
    expect([good.marks.graph.has(6), bad.marks.graph.has(6), bad.marks.graph.has(0)]).toEqual([true, true, false]);
  });

  it('refuses five targets, and a source that no order can mend', async () => {
    await expect(lab(MODERN, targeting('a,b,c,d,e'), 'cpu-and-cuda')).rejects.toThrow('up to 4 targets');
    await expect(lab('int main() { oops; }', targeting('spir64,wgsl'), 'cpu-and-cuda')).rejects.toThrow(
      /whatever the order[^]*oops/,
    );
  });
});

it("tells the standard selectors from a program's own, and gives a listed device its identity", async () => {
  const built = await build(`#include <sycl/sycl.hpp>
    int main() {
      using namespace sycl;
      device card{gpu_selector{}};
      device{aspect_selector(aspect::cpu)};
      device{ext::oneapi::filter_selector{"hip:gpu:1"}};
      device{[](const device &d) { return d.get_backend() == backend::ext_oneapi_level_zero ? 5 : -1; }};
      std::cout << card.get_backend() << ' ' << card.get_info<info::device::name>() << ' ' << card.get_info<info::device::version>();
    }`);
  const environment = { ONEAPI_DEVICE_SELECTOR: '!level_zero:0' };
  const { stdout, events } = await run(built, '', { machine: STOCK_MACHINES['three-vendors'].listing, environment });
  const choices = events.flatMap(({ selection }) => selection ?? []);
  expect(
    choices.map(
      ({ selector, candidates }) => `${selector} ${candidates.find(({ verdict }) => verdict === 'chosen').device.tag}`,
    ),
  ).toEqual(['gpu level_zero:1', 'aspect opencl:0', 'filter hip:1', 'custom level_zero:1']);
  expect(stdout).toBe('ext_oneapi_level_zero Intel(R) Arc(TM) A770 Graphics 12.55.8');
});
