import type { OpenedDevices } from '../../engine/process/async/device-source.ts';
import { openWebGpuDevice } from '../../engine/webgpu/device.ts';
import { SOFTWARE_STEPS } from '../../engine/webgpu/watchdog.ts';

export async function openBrowserWebGpu(): Promise<OpenedDevices> {
  const { gpu } = navigator as { gpu?: GPU };
  if (!gpu) {
    const reason = isSecureContext ? 'this browser does not offer it' : 'it needs a page served over HTTPS';
    return { devices: [], notices: [`WebGPU is not available: ${reason}.`] };
  }
  const device = await openWebGpuDevice(gpu, SOFTWARE_STEPS);
  if ('unavailable' in device) return { devices: [], notices: [device.unavailable] };
  return { devices: [device], notices: [] };
}
