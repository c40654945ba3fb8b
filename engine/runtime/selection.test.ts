import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeDevice } from '../../tests/support/fake-device.ts';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { listingLines } from './listing.ts';
import { selectableDevices, SELECTION_VARIABLES, sightDevices } from './selection.ts';
import { defaultScore } from './selection/scores.ts';

const MACHINE = [
  describeDevice({ name: 'host' }),
  describeDevice({ name: 'fpga', backend: 'opencl', type: 'accelerator' }),
  describeDevice({ name: 'iris', backend: 'opencl', type: 'gpu' }),
  describeDevice({ name: 'a100', backend: 'cuda', type: 'gpu' }),
];
const namesOf = (sightings) => sightings.map(({ device }) => device.name).join(' ');
const visibleDevices = (devices, environment) => sightDevices(devices, environment).filter(({ hidden }) => !hidden);

it.each([
  [{ ONEAPI_DEVICE_SELECTOR: '' }, 'host fpga iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:GPU' }, 'iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: 'ext_oneapi_cuda:*; opencl:1' }, 'iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:cpu,fpga' }, 'host fpga'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:gpu;!cuda:*' }, 'iris'],
  [{ ONEAPI_DEVICE_SELECTOR: '!opencl:*' }, 'host a100'],
  [{ ONEAPI_DEVICE_SELECTOR: 'hip:*' }, ''],
  [{ ONEAPI_DEVICE_SELECTOR: '*:0,;' }, 'host fpga a100'],
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:0.1;cuda:*.*' }, ''],
  [{ ONEAPI_DEVICE_SELECTOR: '!opencl:0.0' }, 'host iris a100'],
  [{ SYCL_DEVICE_FILTER: 'ext_oneapi_cuda:gpu:0,accelerator' }, 'fpga a100'],
  [{ SYCL_DEVICE_FILTER: '*:gpu' }, 'iris a100'],
  [{ SYCL_DEVICE_FILTER: '1' }, 'iris'],
  [{ SYCL_DEVICE_FILTER: 'cuda' }, 'a100'],
  [{ SYCL_DEVICE_FILTER: 'acc,host' }, 'host fpga'],
  [{ SYCL_DEVICE_FILTER: 'opencl:gpu:1' }, 'iris'],
  [{ SYCL_BE: 'PI_CUDA' }, 'host fpga iris a100'],
])('%j leaves "%s" visible', (environment, names) => {
  expect(namesOf(visibleDevices(MACHINE, environment))).toBe(names);
});

it.each([
  [{ ONEAPI_DEVICE_SELECTOR: 'cuda' }, "try 'cuda:*'"],
  [{ ONEAPI_DEVICE_SELECTOR: 'gpu' }, "try '*:gpu'"],
  [{ ONEAPI_DEVICE_SELECTOR: 'cude:*' }, "'cude' is not a backend"],
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:acc' }, "'acc' is not a device"],
  [{ ONEAPI_DEVICE_SELECTOR: '!cuda' }, "try '!cuda:*'"],
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:*.0' }, "numbers a sub-device after a '*'"],
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:0.0.0.0' }, 'more than two levels'],
  [{ ONEAPI_DEVICE_SELECTOR: '"cuda:*"' }, 'quotation mark'],
  [{ SYCL_DEVICE_FILTER: 'cuda:*;opencl:*' }, "separated by ','"],
  [{ SYCL_DEVICE_FILTER: 'opencl:fpga' }, "'acc' here"],
  [{ SYCL_BE: 'PI_METAL' }, 'use PI_OPENCL, PI_CUDA'],
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:*,cuda:*' }, "separated by ';'"],
  [{ ONEAPI_DEVICE_SELECTOR: '!cuda:*;opencl:*' }, 'must come last'],
  [{ SYCL_DEVICE_FILTER: 'gpu:cuda' }, 'backend:type:number'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:*', SYCL_DEVICE_FILTER: 'gpu' }, 'cannot be set together'],
])('%j is refused', (environment, reason) => {
  expect(() => visibleDevices(MACHINE, environment)).toThrow(reason);
});

it.each([
  [{ SYCL_BE: 'PI_OPENCL' }, 'fpga iris'],
  [{ SYCL_BE: 'PI_OPENCL', SYCL_DEVICE_TYPE: 'GPU' }, 'iris'],
  [{ SYCL_DEVICE_TYPE: 'toaster' }, 'host fpga iris a100'],
])('%j lets selectors choose "%s"', (environment, names) => {
  expect(namesOf(selectableDevices(MACHINE, environment))).toBe(names);
});

it.each([
  ['level_zero:*', '0'],
  ['level_zero:*.*', '0.0 0.1'],
  ['level_zero:0,0.1', '0 0.1'],
  ['level_zero:0.1.*', '0.1.0 0.1.1'],
  ['level_zero:gpu.*;!level_zero:0.0', '0.1'],
  ['level_zero:0.2', ''],
])('%s exposes "%s" of a device with two tiles', (selector, tags) => {
  const tiled = [describeDevice({ backend: 'level_zero', type: 'gpu', parts: [2, 2] })];
  const visible = visibleDevices(tiled, { ONEAPI_DEVICE_SELECTOR: selector });
  expect(visible.map(({ tag }) => tag.replace('level_zero:', '')).join(' ')).toBe(tags);
});

it('gives devices or a refusal for any value of any variable', async () => {
  const value = textsLike([
    'opencl:gpu,0.*.1;cuda:*;!*:fpga',
    'ext_oneapi_cuda:gpu:0,acc,host',
    'PI_CUDA',
    'level_zero:*',
  ]);
  const environment = fc.dictionary(fc.constantFrom(...SELECTION_VARIABLES), value, { minKeys: 1, maxKeys: 2 });
  await fuzz('selectors', environment, { runs: 1000 }, (variables) => {
    expect(selectableDevices(MACHINE, variables).length).toBeLessThanOrEqual(MACHINE.length);
  });
});

it('prefers a hardware GPU to the CPU, and the CPU to a GPU that stands in for one', () => {
  const beatsCpu = (fields, cpu = describeDevice()) => {
    const gpu = describeDevice({ type: 'gpu', ...fields });
    return defaultScore(gpu, [cpu, gpu]) > defaultScore(cpu, [cpu, gpu]);
  };
  expect(beatsCpu({})).toBe(true);
  expect(beatsCpu({ software: true })).toBe(false);
  expect(beatsCpu({ simulated: true })).toBe(false);
  expect(beatsCpu({ simulated: true }, describeDevice({ simulated: true }))).toBe(true);
});

it('lists devices as sycl-ls does, and labels a simulated one', () => {
  expect(listingLines([MACHINE[1], { ...MACHINE[2], simulated: true }])).toEqual([
    '[opencl:fpga][opencl:0] Platform, fpga 1.0 [2.0]',
    '[opencl:gpu][opencl:1] Platform, iris (simulated) 1.0 [2.0]',
  ]);
});
