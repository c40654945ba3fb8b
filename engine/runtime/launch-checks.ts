/** What SYCL requires of a launch, checked while the command group is still being put together. */
import { SUB_GROUP_SIZES, volume, type Extent, type KernelInfo } from '../ir/kernel.ts';
import { missingAspects } from './aspects.ts';
import type { DeviceDescription } from './device.ts';
import { displayName } from './listing.ts';
import { SyclError } from './sycl-error.ts';

export interface LaunchShape {
  readonly dimensions: number;
  readonly globalSize: Extent;
  readonly localSize?: Extent;
}

const MAX_WORK_ITEMS = 2 ** 32 - 1;

const refuse = (message: string): SyclError => new SyclError('nd_range', message);

/** Why the device cannot run the kernel in any shape, if it cannot. */
export function incompatibility(kernel: KernelInfo, device: DeviceDescription): string | undefined {
  const missing = missingAspects(device, kernel);
  if (missing.length > 0) return `needs aspect::${missing.join(' and aspect::')}, which ${displayName(device)} lacks`;
  if (!SUB_GROUP_SIZES.includes(kernel.subGroupSize)) {
    return `requires sub-groups of ${kernel.subGroupSize} items, and ${displayName(device)} has ${SUB_GROUP_SIZES.join(', ')}`;
  }
  const required = kernel.requiredWorkGroupSize ? volume(kernel.requiredWorkGroupSize) : 0;
  if (required <= device.maxWorkGroupSize) return undefined;
  return `requires work-groups of ${required} items, and ${displayName(device)} allows ${device.maxWorkGroupSize}`;
}

export function checkKernel(kernel: KernelInfo, device: DeviceDescription): void {
  const reason = incompatibility(kernel, device);
  if (reason) throw new SyclError('kernel_not_supported', `kernel ${kernel.name} ${reason}`);
}

export function checkShape(
  kernel: KernelInfo,
  device: DeviceDescription,
  shape: LaunchShape,
  localAccessorBytes: number,
): void {
  const { globalSize, localSize } = shape;
  const show = (extent: Extent): string => `{${extent.slice(0, shape.dimensions).reverse().join(', ')}}`;
  if (volume(globalSize) > MAX_WORK_ITEMS) {
    throw refuse(`the range ${show(globalSize)} has more than 2^32 - 1 work-items, the limit of a 32-bit size_t`);
  }
  if (!localSize || volume(globalSize) === 0) return;

  const groupSize = volume(localSize);
  const required = kernel.requiredWorkGroupSize;
  if (localSize.some((size, axis) => (globalSize[axis] ?? 1) % size !== 0)) {
    throw refuse(`the global size ${show(globalSize)} is not a multiple of the work-group size ${show(localSize)}`);
  }
  if (required?.some((size, axis) => size !== localSize[axis])) {
    throw refuse(`kernel ${kernel.name} requires the work-group size ${show(required)}, not ${show(localSize)}`);
  }
  if (groupSize > device.maxWorkGroupSize) {
    throw refuse(
      `the work-group size ${show(localSize)} has ${groupSize} items, ` +
        `and ${displayName(device)} allows ${device.maxWorkGroupSize}`,
    );
  }
  const localBytes = localAccessorBytes + (kernel.localVariableBytes ?? 0);
  if (localBytes > device.localMemoryBytes) {
    throw new SyclError(
      'memory_allocation',
      `kernel ${kernel.name} needs ${localBytes} bytes of local memory, ` +
        `and ${displayName(device)} has ${device.localMemoryBytes}`,
    );
  }
}
