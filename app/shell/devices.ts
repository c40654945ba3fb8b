import type { BackendName, DeviceDescription } from '../../engine/runtime/device.ts';
import { deviceTags } from '../../engine/runtime/listing.ts';

export interface DeviceChoice {
  /** A value for ONEAPI_DEVICE_SELECTOR. */
  readonly selector: string;
  readonly label: string;
}

export const TYPE_NAMES = { cpu: 'CPU', gpu: 'GPU', accelerator: 'Accelerator' };

/** One card may be there twice, under the same name, through two drivers. */
const DRIVER_NAMES: Partial<Record<BackendName, string>> = {
  cuda: 'CUDA',
  opencl: 'OpenCL',
  level_zero: 'Level Zero',
  hip: 'HIP',
  host: 'Host',
};

export function deviceKind({ backend, type }: Pick<DeviceDescription, 'backend' | 'type'>): string {
  return [DRIVER_NAMES[backend], TYPE_NAMES[type]].filter(Boolean).join(' ');
}

/** Why a device is not the hardware that it may seem to be. */
export function deviceCaveat(device: Pick<DeviceDescription, 'simulated' | 'software'>): string | undefined {
  if (device.simulated) return 'simulated';
  return device.software ? 'software' : undefined;
}

export function deviceChoices(devices: readonly DeviceDescription[]): DeviceChoice[] {
  const tags = deviceTags(devices);
  return devices.map((device, position) => {
    const caveat = deviceCaveat(device);
    return {
      selector: tags[position] ?? '',
      label: `${deviceKind(device)}${caveat ? ` (${caveat})` : ''}: ${device.name}`,
    };
  });
}
