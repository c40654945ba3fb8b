import { describe, expect, it } from 'vitest';
import { describeDevice, fakeImage } from '../../../tests/support/fake-device.ts';
import { STOCK_MACHINES } from '../../lab/machines.ts';
import { DEFAULT_TOOLCHAIN } from '../../releases.ts';
import { parseMachine } from '../machine-listing.ts';
import { Chooser } from './chooser.ts';
import { imageLabel } from './image-fit.ts';

const FORMATS = { nvptx64: 'ptx', amdgcn: 'none', wgsl: 'wgsl' };

/** `images` is like `spir64 nvptx64:sm_80`, with an image's entries after `=`. */
function start(listing, images, { environment = {}, ...toolchain } = {}) {
  const events = [];
  const chooser = new Chooser({
    machine: parseMachine(STOCK_MACHINES[listing]?.listing ?? listing).devices.map(describeDevice),
    images: images.split(' ').map((text) => {
      const [label, entries = ''] = text.split('=');
      const [target, architecture] = label.split(':');
      const format = FORMATS[target] ?? 'spirv';
      return { ...fakeImage(target), architecture, format, code: Uint8Array.of(1), entries: [...entries] };
    }),
    environment,
    toolchain: { ...DEFAULT_TOOLCHAIN, ...toolchain },
    emit: (event) => events.push(event),
  });
  const all = (field) => events.flatMap((event) => event[field] ?? []);
  return {
    chooser,
    selections: () => all('selection'),
    notes: () => all('diagnostic').map(({ message }) => message),
    trace: () => Buffer.concat(all('bytes')).toString(),
    select(selector = 'default', score = (device) => chooser.score(selector, device)) {
      const scores = chooser.visible.map((_, device) => [device, score(device)]);
      return chooser.visible[chooser.selectDevice(selector, scores)].tag;
    },
    imageFor: (tag) =>
      imageLabel(
        chooser.selectCode(
          'add',
          chooser.visible.findIndex((seen) => seen.tag === tag),
        ).image,
      ),
  };
}

const scoresOf = (run) => run.selections()[0].candidates.map(({ score }) => score);

describe('a selector', () => {
  it.each([
    ['dpcpp-2025.3', 'spir64_x86_64', [550, 75, 1300, 500], 'opencl:1'],
    ['dpcpp-2025.3', 'spir64', [1550, 1075, 1300, 1500], 'level_zero:0'],
    ['dpcpp-2022.09', 'spir64_x86_64', [550, 75, 300, 500], 'level_zero:0'],
    ['dpcpp-2020.02', 'spir64_x86_64', [500, -1, 300, 500], 'level_zero:0'],
  ])('of %s scores a laptop for a %s program', (release, images, scores, winner) => {
    const run = start('intel-laptop', images, { release });
    expect([run.select(), scoresOf(run)]).toEqual([winner, scores]);
  });

  it('of a type takes a device that has no image', () => {
    const run = start('cpu-and-cuda', 'spir64');
    expect([run.select('gpu'), scoresOf(run), run.select('default')]).toEqual(['cuda:0', [-1, 1000], 'opencl:0']);
  });

  it('gives the type in SYCL_DEVICE_TYPE 1000 in 2020', () => {
    const run = start('intel-laptop', 'spir64', { release: 'dpcpp-2020.02', environment: { SYCL_DEVICE_TYPE: 'ACC' } });
    expect([run.select(), scoresOf(run)]).toEqual(['opencl:0', [-1, 1000, -1, -1]]);
  });

  it('breaks a tie by preference, and then by place', () => {
    expect(start('cpu-and-cuda', 'nvptx64').select('custom', () => 7)).toBe('cuda:0');
    expect(start('cpu-and-cuda', 'nvptx64 spir64').select('custom', () => 7)).toBe('opencl:0');
  });

  it('tells why each device lost', () => {
    const run = start('intel-laptop', 'spir64', {
      environment: { ONEAPI_DEVICE_SELECTOR: '*:cpu,gpu;!opencl:gpu', SYCL_BE: 'PI_OPENCL' },
    });
    expect(() => run.select('gpu')).toThrow("No device of requested type 'info::device_type::gpu' available");
    expect(run.selections()[0].candidates.map(({ verdict, reason }) => `${verdict}: ${reason}`)).toEqual([
      'rejected: SYCL_BE asks for the opencl backend',
      'hidden: ONEAPI_DEVICE_SELECTOR does not name it',
      'rejected: it is not a GPU',
      "hidden: ONEAPI_DEVICE_SELECTOR discards it with '!opencl:gpu'",
    ]);
  });

  it('ignores SYCL_BE only if it is the default one, and has the defect', () => {
    const choice = { release: 'dpcpp-2020.02', environment: { SYCL_BE: 'PI_CUDA' } };
    const run = start('nvidia-opencl-and-cuda', 'nvptx64', choice);
    expect([run.select('gpu'), run.notes()]).toEqual(['cuda:0', []]);
    expect([run.select(), run.notes()]).toEqual([
      'opencl:1',
      [expect.stringContaining('--fix selector-ignores-backend')],
    ]);
    expect(
      start('nvidia-opencl-and-cuda', 'nvptx64', { ...choice, fixes: ['selector-ignores-backend'] }).select(),
    ).toBe('cuda:0');
  });

  it('is told of a bounded number of times', () => {
    const run = start('cpu-and-cuda', 'spir64');
    for (let call = 0; call < 100; call++) run.select();
    run.select('gpu');
    expect(
      run
        .selections()
        .slice(9)
        .map(({ about, selector = about }) => selector),
    ).toEqual(['default', 'omitted', 'gpu']);
    for (let call = 0; call < 2000; call++) run.select('custom', () => call);
    expect(run.selections()).toHaveLength(501);
  });
});

describe('a device', () => {
  it.each([
    ['opencl:0', 'spir64 spir64_x86_64 spir64_gen', 'spir64_x86_64'],
    ['level_zero:0', 'spir64_gen:acm_g10 spir64 spir64_gen:pvc', 'spir64_gen:pvc'],
    ['level_zero:1', 'spir64_gen:pvc spir64', 'spir64'],
    ['hip:1', 'amdgcn:gfx90a amdgcn:gfx908', 'amdgcn:gfx908'],
    ['cuda:0', 'nvptx64:sm_90 nvptx64:sm_90a nvptx64:sm_50', 'nvptx64:sm_90a'],
    ['cuda:1', 'nvptx64:sm_50 nvptx64:sm_70 nvptx64:sm_80', 'nvptx64:sm_70'],
  ])('%s takes, of %s in either order, %s', (tag, images, taken) => {
    for (const order of [images, images.split(' ').reverse().join(' ')]) {
      expect(start('three-vendors', order).imageFor(tag)).toBe(taken);
    }
  });

  it.each([
    ['cuda:1', 'spir64', /holds spir64\. Build it with -fsycl-targets=spir64,nvptx64-nvidia-cuda$/],
    ['cuda:1', 'nvptx64:sm_80', /too new for the card's sm_75.*=nvidia_gpu_sm_80,nvidia_gpu_sm_75$/],
    ['opencl:0', 'nvptx64:sm_50 amdgcn:gfx908', /=nvptx64-nvidia-cuda,amd_gpu_gfx908,spir64$/],
    ['hip:0', 'spir64', /=spir64,amdgcn-amd-amdhsa -Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx90a$/],
    ['hip:0', 'amdgcn:gfx908', /=amd_gpu_gfx908,amd_gpu_gfx90a$/],
  ])('%s has no image in %s, and names the flag', (tag, images, remedy) => {
    const run = start('three-vendors', images);
    expect(() => run.imageFor(tag)).toThrow(/^PI_INVALID_BINARY \(-42\)/);
    expect(() => run.imageFor(tag)).toThrow(remedy);
    expect(run.selections()).toHaveLength(1);
  });

  it.each([
    ['first-image', 'spir64 nvptx64:sm_50', 'cuda:0', 'Online compilation is not supported in this context'],
    ['first-image', 'spir64', 'cuda:0', 'Online compilation is not supported in this context'],
    ['first-image', 'amdgcn:gfx90a nvptx64:sm_50', 'cuda:0', 'CUDA_ERROR_INVALID_IMAGE'],
    [
      'first-image',
      'nvptx64:sm_50',
      'opencl:0',
      /:1:2: error: source file is not valid UTF-8\nPU<U\+0001>\n[^]*CL_INVALID_VALUE \(-30\)$/,
    ],
    ['first-image', 'spir64', 'hip:0', 'could not load the image'],
    ['first-sm', 'spir64 nvptx64:sm_80 nvptx64:sm_70', 'cuda:1', /too new[^]*CUDA_ERROR_NO_BINARY_FOR_GPU/],
  ])('with %s and %s, %s fails', (defect, images, tag, text) => {
    const run = start('three-vendors', images, { defects: [defect] });
    expect(() => run.imageFor(tag)).toThrow(text);
    expect(run.notes()).toEqual([expect.stringContaining(`--fix ${defect}`)]);
  });

  it.each([
    ['first-image', 'nvptx64:sm_50 spir64', 'cuda:0', 'nvptx64:sm_50'],
    ['first-image', 'nvptx64:sm_50 spir64', 'opencl:0', 'spir64'],
    ['first-sm', 'nvptx64:sm_70 nvptx64:sm_80', 'cuda:1', 'nvptx64:sm_70'],
    ['first-sm', 'amdgcn:gfx90a amdgcn:gfx908', 'hip:1', 'amdgcn:gfx908'],
  ])('with %s and %s, %s is spared', (defect, images, tag, taken) => {
    const run = start('three-vendors', images, { defects: [defect] });
    expect([run.imageFor(tag), run.notes()]).toEqual([taken, []]);
  });
});

it.each([
  ['nvptx64=AB spir64=ABh', true],
  ['nvptx64=A nvptx64=B spir64=Ah spir64=B', true],
  ['wgsl=A wgsl=B nvptx64=AB', true],
  ['spir64=ABh nvptx64=AB', false],
  ['spir64=ABh spir64_gen=ABh', false],
  ['nvptx64=AB amdgcn=AB spir64', false],
])('with kernel-sets, registering %s aborts: %s', (images, aborts) => {
  const register = (defects) => () => start('cpu-and-cuda', images, { defects }).chooser.registerImages();
  expect(register([])).not.toThrow();
  (aborts ? expect(register(['kernel-sets'])) : expect(register(['kernel-sets'])).not).toThrow(
    'Kernel sets are not disjoint',
  );
});

it('traces what it records, under either variable', () => {
  const traceOf = (environment) => {
    const run = start('cpu-and-cuda', 'spir64 nvptx64:sm_70', { environment });
    run.imageFor(run.select());
    return run.trace();
  };
  const card = '[cuda:0] NVIDIA A100-PCIE-40GB (simulated)';
  expect(traceOf({ SYCL_UR_TRACE: '1' }).replaceAll('SYCL_UR_TRACE: ', '').split('\n')).toEqual([
    'Requested device: default_selector_v',
    expect.stringMatching(/\[opencl:0\] .* -> score = 1300: 300 for a CPU, 1000 for having an image$/),
    `  Candidate device: ${card} -> score = 1500: 500 for a GPU, 1000 for having an image`,
    `Selected device: ${card} -> final score = 1500`,
    `Requested image: kernel _ZTSadd on ${card}`,
    '  Candidate image 0: spir64 -> rejected: this device takes nvptx64 alone',
    "  Candidate image 1: nvptx64:sm_70 -> chosen: runs on the card's sm_80",
    'Selected image: nvptx64:sm_70',
    '',
  ]);
  expect(traceOf({ SYCL_PI_TRACE: '-1' })).toBe(
    traceOf({ SYCL_UR_TRACE: '1' }).replaceAll('UR_TRACE', 'PI_TRACE[all]'),
  );
  expect(traceOf({ SYCL_PI_TRACE: '0' })).toBe('');
});
