import { messageOf } from '../../engine/expect.ts';
import { CUDA_LIBRARIES, findCudaDevices } from './cuda.ts';
import type { FoundDevice } from './driver.ts';
import { NativeLibrary } from './library.ts';
import { findOpenClDevices, OPENCL_LIBRARIES } from './opencl.ts';

const DRIVERS = {
  cuda: { title: 'CUDA', libraries: CUDA_LIBRARIES, find: findCudaDevices },
  opencl: { title: 'OpenCL', libraries: OPENCL_LIBRARIES, find: findOpenClDevices },
};

export type Backend = keyof typeof DRIVERS;

export const BACKENDS = Object.keys(DRIVERS) as Backend[];

/** `summary` says which library was found, or why none was. */
export function findDevices(backend: Backend): { devices: FoundDevice[]; summary: string } {
  const { title, libraries, find } = DRIVERS[backend];
  try {
    const library = NativeLibrary.find(libraries);
    const devices = find(library);
    return {
      devices,
      summary: `${title}: ${library.fileName} has ${devices.length} device${devices.length === 1 ? '' : 's'}`,
    };
  } catch (error) {
    return { devices: [], summary: `${title}: ${messageOf(error)}` };
  }
}
