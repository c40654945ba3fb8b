import { present } from '../expect.ts';
import { DEFAULT_TOOLCHAIN, hasDefect, type ToolchainChoice } from '../releases.ts';
import type { DeviceIdentity } from '../runtime/device.ts';
import { deviceNumbers, deviceTags, kindOf } from '../runtime/listing.ts';
import { selectableDevices } from '../runtime/selection.ts';

type Settings = Readonly<Record<string, string>>;

/**
 * The variables with which a user of that release would ask for a device. It matters: a later variable hides the other
 * devices, and would hide a selector's defect with them.
 */
export function askForDevice(
  devices: readonly DeviceIdentity[],
  position: number,
  toolchain: ToolchainChoice,
): Settings {
  const device = present(devices[position]);
  const type = device.type === 'accelerator' ? 'acc' : kindOf(device);
  const backend = { SYCL_BE: `PI_${device.backend.toUpperCase()}` };
  const byType = { SYCL_DEVICE_TYPE: type.toUpperCase() };
  const oldest: Settings[] = type === 'host' ? [byType] : [backend, { ...backend, ...byType }];
  const wantsOldest = toolchain.release === 'dpcpp-2020.02' || hasDefect(toolchain, 'selector-ignores-backend');
  // Nothing of 2020 tells two cards of one backend apart, and its default selector takes an accelerator only by type.
  const isEnough = (settings: Settings): boolean =>
    selectableDevices(devices, settings).length === 1 && (type !== 'acc' || 'SYCL_DEVICE_TYPE' in settings);
  const old = wantsOldest ? oldest.find(isEnough) : undefined;
  if (old) return old;
  return toolchain.release === DEFAULT_TOOLCHAIN.release
    ? { ONEAPI_DEVICE_SELECTOR: present(deviceTags(devices)[position]) }
    : { SYCL_DEVICE_FILTER: `${device.backend}:${type}:${present(deviceNumbers(devices)[position])}` };
}
