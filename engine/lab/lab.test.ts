import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { parseMachine } from '../runtime/machine-listing.ts';
import { selectableDevices, selectionSettings } from '../runtime/selection.ts';
import { askForDevice } from './ask-for-device.ts';
import { CellRecorder } from './cell.ts';
import { STOCK_MACHINES, STOCK_NAMES } from './machines.ts';
import { suggestMachine } from './suggest-machine.ts';
import { permutations, targetsOf, withTargetOrder } from './target-orders.ts';

const devicesOf = (name) => parseMachine(STOCK_MACHINES[name].listing).devices;

describe('reordering targets', () => {
  it.each([
    ['$ icpx -fsycl -fsycl-targets=A,B m.cpp # note', '$ icpx -fsycl -fsycl-targets=B,A m.cpp # note'],
    [
      'icpx -fsycl-targets="A,B" -Xsycl-target-backend=A -O1 m.cpp',
      'icpx -fsycl-targets="B,A" -Xsycl-target-backend=A -O1 m.cpp',
    ],
    ['icpx -fsycl-targets=A,\\\nB m.cpp', 'icpx -fsycl-targets=B,A m.cpp'],
    ['F="-fsycl -fsycl-targets=A,B"\nicpx $F m.cpp', 'F="-fsycl -fsycl-targets=B,A"\nicpx $F m.cpp'],
    ['T=A,B\nicpx -fsycl-targets=${T} m.cpp', 'T=A,B\nicpx -fsycl-targets=B,A m.cpp'],
    [
      'icpx -fsycl-targets=A-old,C,B -c m.cpp\nicpx -fsycl-targets=A,B m.o\n./a.out',
      'icpx -fsycl-targets=B,A-old,C -c m.cpp\nicpx -fsycl-targets=B,A m.o\n./a.out',
    ],
  ])('rewrites %j', (script, reordered) => {
    expect(targetsOf(script)).toEqual(['A', 'B']);
    expect(withTargetOrder(script, ['B', 'A'])).toBe(reordered);
  });

  it('finds none where there is no list, and a repeated target once', () => {
    expect(targetsOf('icpx -fsycl m.cpp')).toEqual([]);
    expect(targetsOf('icpx -fsycl-targets=spir64,,spir64-unknown-unknown m.cpp')).toEqual(['spir64']);
  });

  it('gives each of the 24 orders of four targets', () => {
    const script = 'icpx -fsycl-targets=a,b,c,d m.cpp';
    const orders = permutations(targetsOf(script)).map((order) => targetsOf(withTargetOrder(script, order)).join(''));
    expect([orders[0], new Set(orders).size]).toEqual(['abcd', 24]);
  });

  it('leaves any text that has no list as it is, and takes any other', () => {
    const scrap = fc.oneof(
      fc.constantFrom('icpx ', '-fsycl-targets=', ',', '$T', '"', '\n', '\\', 'a', ' m.cpp'),
      fc.string(),
    );
    const property = fc.property(fc.array(scrap), (scraps) => {
      const script = scraps.join('');
      return withTargetOrder(script, targetsOf(script).reverse()) === script || script.includes('-fsycl-targets=');
    });
    fc.assert(property, { numRuns: 1000, seed: 1 });
  });
});

describe("a cell's variables", () => {
  const asked = (machine, choice) =>
    devicesOf(machine).map((_, at, all) =>
      selectionSettings(askForDevice(all, at, { ...DEFAULT_TOOLCHAIN, ...choice })).join(' '),
    );

  it('are those of the release', () => {
    expect(asked('nvidia-opencl-and-cuda', { release: 'dpcpp-2020.02' })).toEqual([
      'SYCL_BE=PI_OPENCL SYCL_DEVICE_TYPE=CPU',
      'SYCL_BE=PI_OPENCL SYCL_DEVICE_TYPE=GPU',
      'SYCL_BE=PI_CUDA',
    ]);
    expect(asked('cpu-and-cuda', { release: 'dpcpp-2021.09' })[1]).toBe('SYCL_DEVICE_FILTER=cuda:gpu:0');
    expect(asked('cpu-and-cuda', {})[1]).toBe('ONEAPI_DEVICE_SELECTOR=cuda:0');
    expect(asked('cpu-and-cuda', { defects: ['selector-ignores-backend'] })[1]).toBe('SYCL_BE=PI_CUDA');
  });

  it.each(['dpcpp-2020.02', 'dpcpp-2022.09', 'dpcpp-2025.3'])('leave the one device in %s', (release) => {
    for (const devices of STOCK_NAMES.map(devicesOf)) {
      devices.forEach((device, at) => {
        const settings = askForDevice(devices, at, { ...DEFAULT_TOOLCHAIN, release });
        expect(selectableDevices(devices, settings).map((seen) => seen.device)).toEqual([device]);
      });
    }
  });
});

it('fails a cell whose program swallows the exception, and keeps a bounded output', () => {
  const recorder = new CellRecorder('cuda:0');
  recorder.record({
    kind: 'selection',
    selection: { about: 'image', device: { tag: 'cuda:0' }, offers: [], failure: 'no image' },
  });
  for (let line = 0; line < 1000; line++)
    recorder.record({ kind: 'output', stream: 'stdout', bytes: Buffer.alloc(100, 'x') });
  const cell = recorder.finish({ exitCode: 0 });
  expect(cell).toMatchObject({ verdict: 'failed', failure: 'no image' });
  expect(cell.stdout).toMatch(/^x{8000}\n\(the rest is not kept\)$/);
});

describe('a selector that finds no device', () => {
  const inVain = (selector, settings = {}) => ({ about: 'device', selector, settings, candidates: [] });

  it.each([
    ['default', { ONEAPI_DEVICE_SELECTOR: 'cuda:*' }, 'cpu-and-cuda'],
    ['default', { ONEAPI_DEVICE_SELECTOR: 'cuda:1' }, 'three-vendors'],
    ['gpu', { SYCL_DEVICE_FILTER: 'hip' }, 'cpu-and-hip'],
    ['gpu', { SYCL_BE: 'PI_OPENCL' }, 'nvidia-opencl-and-cuda'],
    ['accelerator', {}, 'intel-laptop'],
    ['custom', {}, 'three-vendors'],
    ['cpu', { ONEAPI_DEVICE_SELECTOR: 'cuda:*' }, undefined],
  ])('%s with %j is offered %s', (selector, settings, name) => {
    expect(suggestMachine([inVain(selector, settings)], false)).toBe(name);
  });

  it('is offered nothing if the program did well without one', () => {
    expect(suggestMachine([inVain('accelerator'), { about: 'image' }], true)).toBeUndefined();
  });
});
