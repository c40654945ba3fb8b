import { expect, it } from 'vitest';
import { describeDevice } from '../../tests/support/fake-machine.ts';
import { listingLines } from './listing.ts';
import { defaultScore, isSelectable, visibleDevices } from './selection.ts';

const MACHINE = [
  describeDevice({ name: 'host' }),
  describeDevice({ name: 'fpga', backend: 'opencl', type: 'accelerator' }),
  describeDevice({ name: 'iris', backend: 'opencl', type: 'gpu' }),
  describeDevice({ name: 'a100', backend: 'cuda', type: 'gpu' }),
];
const namesOf = (devices) => devices.map(({ name }) => name).join(' ');

it.each([
  [{ ONEAPI_DEVICE_SELECTOR: '' }, 'host fpga iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:GPU' }, 'iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: 'ext_oneapi_cuda:*; opencl:1' }, 'iris a100'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:cpu,fpga' }, 'host fpga'],
  [{ ONEAPI_DEVICE_SELECTOR: '*:gpu;!cuda:*' }, 'iris'],
  [{ ONEAPI_DEVICE_SELECTOR: '!opencl:*' }, 'host a100'],
  [{ ONEAPI_DEVICE_SELECTOR: 'hip:*' }, ''],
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
  [{ ONEAPI_DEVICE_SELECTOR: 'opencl:0.1' }, 'sub-devices'],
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
  expect(namesOf(MACHINE.filter((device) => isSelectable(device, environment)))).toBe(names);
});

it('prefers a hardware GPU to the CPU, and the CPU to a GPU that stands in for one or has no image', () => {
  const beatsCpu = (fields, hasImage = true, cpu = describeDevice()) => {
    const gpu = describeDevice({ type: 'gpu', ...fields });
    return defaultScore(gpu, [cpu, gpu], hasImage) > defaultScore(cpu, [cpu, gpu], true);
  };
  expect(beatsCpu({})).toBe(true);
  expect(beatsCpu({}, false)).toBe(false);
  expect(beatsCpu({ software: true })).toBe(false);
  expect(beatsCpu({ simulated: true })).toBe(false);
  expect(beatsCpu({ simulated: true }, true, describeDevice({ simulated: true }))).toBe(true);
});

it('lists devices as sycl-ls does, and labels a simulated one', () => {
  expect(listingLines([MACHINE[1], { ...MACHINE[2], simulated: true }])).toEqual([
    '[opencl:fpga][opencl:0] Platform, fpga 1.0 [2.0]',
    '[opencl:gpu][opencl:1] Platform, iris (simulated) 1.0 [2.0]',
  ]);
});
