import { DiagnosticError, type SourceLocation } from '../diagnostic.ts';
import { messageOf, present } from '../expect.ts';
import type { DeviceFailure } from '../runtime/device.ts';

/** Thrown inside the device, and caught where an outcome is made. */
export class WebGpuError extends Error {
  constructor(
    readonly error: DeviceFailure['error'],
    message: string,
    readonly kind = 'webgpu',
  ) {
    super(message);
  }
}

/** `location` is that of the kernel that was being launched, or else of the last one. */
export function failureOf(thrown: unknown, location: SourceLocation | undefined): DeviceFailure {
  if (thrown instanceof DiagnosticError) {
    return { error: 'kernel_not_supported', diagnostic: present(thrown.diagnostics[0]) };
  }
  const known = thrown instanceof WebGpuError ? thrown : new WebGpuError('runtime', `WebGPU: ${messageOf(thrown)}`);
  const locations = location ? [location] : [];
  return { error: known.error, diagnostic: { severity: 'error', kind: known.kind, message: known.message, locations } };
}

/** WebGPU reports errors late and apart from the call that caused them. This throws the first that `work` caused. */
export async function catchingGpuErrors<T>(device: GPUDevice, work: () => T | Promise<T>): Promise<T> {
  const filters = ['validation', 'internal', 'out-of-memory'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const [outcome] = await Promise.allSettled([(async () => work())()]);
  // Running out of memory comes first, since it also makes the later uses of a buffer invalid.
  const [outOfMemory, ...others] = await Promise.all(filters.map(() => device.popErrorScope()));
  if (outOfMemory) throw new WebGpuError('memory_allocation', `the WebGPU device is out of memory`);
  const other = others.find((error) => error !== null);
  if (other) throw new Error(other.message);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
