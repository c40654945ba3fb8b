import { ARENA_FLOOR, PAGE_BYTES, type DeviceDescription, type DeviceIdentity } from '../../runtime/device.ts';
import { MAXIMUM_PAGES } from '../memory.ts';

const VERSION = '1.0';

export function describeHostDevice(threads: number): DeviceDescription {
  const globalMemoryBytes = MAXIMUM_PAGES * PAGE_BYTES - ARENA_FLOOR;
  return {
    backend: 'native_cpu',
    type: 'cpu',
    name: 'WebAssembly SIMD CPU',
    vendor: 'syclpad',
    vendorId: 0,
    version: VERSION,
    driverVersion: VERSION,
    platform: { name: 'syclpad Native CPU', vendor: 'syclpad', version: VERSION },
    simulated: false,
    software: false,
    emulatesDouble: false,
    computeUnits: threads,
    maxWorkGroupSize: 1024,
    localMemoryBytes: 256 << 10,
    globalMemoryBytes,
    maxAllocationBytes: 2 ** 31,
  };
}

/** What stands in for the GPU where there is no WebGPU. */
export function describeSimulatedGpu(threads: number): DeviceDescription {
  return {
    ...describeHostDevice(threads),
    backend: 'webgpu',
    type: 'gpu',
    name: 'Simulated GPU (runs on the CPU)',
    platform: { name: 'syclpad Simulated WebGPU', vendor: 'syclpad', version: VERSION },
    simulated: true,
    localMemoryBytes: 64 << 10,
  };
}

/** A listing gives no limits, so a listed device has those of the stand-in of its type. */
export function describeListedDevice(device: DeviceIdentity, threads: number): DeviceDescription {
  return { ...(device.type === 'gpu' ? describeSimulatedGpu(threads) : describeHostDevice(threads)), ...device };
}
