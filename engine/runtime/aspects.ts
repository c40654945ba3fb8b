import type { KernelInfo } from '../ir/kernel.ts';
import type { DeviceDescription } from './device.ts';

/** Our back ends supply these wherever the hardware does not. */
const UNIVERSAL_ASPECTS = new Set([
  'fp16',
  'fp64',
  'atomic64',
  'int64_base_atomics',
  'int64_extended_atomics',
  'online_compiler',
  'online_linker',
  'queue_profiling',
  'usm_device_allocations',
  'usm_host_allocations',
  'usm_shared_allocations',
]);

/** `aspect` is the name of a `sycl::aspect` value. */
export function hasAspect(device: DeviceDescription, aspect: string): boolean {
  switch (aspect) {
    case 'host':
      return device.backend === 'host';
    case 'emulated':
      return device.simulated || device.software;
    case 'usm_atomic_host_allocations':
    case 'usm_atomic_shared_allocations':
    case 'usm_system_allocations':
      return device.backend === 'native_cpu';
    default:
      return aspect === device.type || UNIVERSAL_ASPECTS.has(aspect);
  }
}

export function missingAspects(device: DeviceDescription, kernel: KernelInfo): string[] {
  return kernel.aspects.filter((aspect) => !hasAspect(device, aspect));
}
