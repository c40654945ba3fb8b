import { expect, it } from 'vitest';
import { describeHostDevice, describeSimulatedGpu } from '../process/host/descriptions.ts';
import { findMissingDevice, withoutSelection } from './missing-device.ts';

const DEVICES = [describeSimulatedGpu(1), describeHostDevice(1)];

it('names a missing device, and offers the best that there is', () => {
  expect(findMissingDevice(DEVICES, { ONEAPI_DEVICE_SELECTOR: 'cuda:0' })).toEqual({
    message: 'this link asks for the device cuda:0, which is not available here',
    offer: { selector: 'native_cpu:0', name: 'WebAssembly SIMD CPU', type: 'cpu' },
  });
  expect(findMissingDevice(DEVICES, { SYCL_BE: 'PI_CUDA' })?.message).toContain('SYCL_BE=PI_CUDA');
  for (const selector of ['', '*:gpu', 'nonsense']) {
    expect(findMissingDevice(DEVICES, { ONEAPI_DEVICE_SELECTOR: selector })).toBeUndefined();
  }
});

it.each([
  ["ONEAPI_DEVICE_SELECTOR='cuda:*;hip:*' N=1 icpx a.cpp", 'N=1 icpx a.cpp'],
  ['icpx a.cpp && SYCL_BE=PI_CUDA SYCL_DEVICE_TYPE="GPU" ./a.out', 'icpx a.cpp && ./a.out'],
  ['export SYCL_DEVICE_FILTER=cuda\nicpx a.cpp', '\nicpx a.cpp'],
  ['export SYCL_BE=PI_CUDA N=1; icpx a.cpp', 'export N=1; icpx a.cpp'],
  ['export SYCL_BE=PI_CUDA && icpx a.cpp', 'icpx a.cpp'],
  ['icpx -DSYCL_BE=1 a.cpp', 'icpx -DSYCL_BE=1 a.cpp'],
])('takes the selection out of %j', (commands, rest) => expect(withoutSelection(commands)).toBe(rest));
