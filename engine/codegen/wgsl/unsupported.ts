import { errorAt, type DiagnosticError } from '../../diagnostic.ts';
import type { KernelInfo } from '../../ir/kernel.ts';

export const HOST_DEVICE_ADVICE = 'the native_cpu device can run it (ONEAPI_DEVICE_SELECTOR=native_cpu:*)';

function unsupported(kernel: KernelInfo, reason: string): DiagnosticError {
  return errorAt('kernel-not-supported', `this kernel ${reason}; ${HOST_DEVICE_ADVICE}`, kernel.location);
}

export function requireRoom(kernel: KernelInfo, what: string, needed: number, limit: number): void {
  if (needed > limit) throw unsupported(kernel, `needs ${needed} ${what}, and WebGPU has room for ${limit}`);
}
