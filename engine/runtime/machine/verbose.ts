/** The blocks of `sycl-ls --verbose`: `Key : value` lines under each platform, and under each of its devices. */
import type { ListedDevice } from './identify.ts';

export const VERBOSE_PLATFORM = /\bPlatform \[#\d+\]:/;
const FIELD = /^ *(Type|Version|Name|Vendor|Driver|Architecture|Num SubDevices|Num SubSubDevices) *:(.*)/;
/** What the selectors chose comes after the last platform. */
const END = /_selector\(|^ *```/;

type Fields = Partial<Record<string, string>>;

export function readVerbose(lines: readonly string[]): ListedDevice[] {
  const devices: { platform: Fields; device: Fields }[] = [];
  let platform: Fields | undefined;
  let block: Fields | undefined;
  for (const line of lines) {
    if (VERBOSE_PLATFORM.test(line)) block = platform = {};
    else if (END.test(line)) block = platform = undefined;
    const [, key, value = ''] = FIELD.exec(line) ?? [];
    if (key === undefined || !platform || !block) continue;
    // Not every release heads a device with `Device [#0]:`, but each starts with its type.
    if (key === 'Type') devices.push({ platform, device: (block = {}) });
    block[key] ??= value.trim();
  }
  return devices.map(({ platform, device }) => ({
    platform: platform.Name ?? '',
    platformVendor: platform.Vendor,
    platformVersion: platform.Version,
    type: device.Type,
    name: device.Name,
    vendor: device.Vendor,
    version: device.Version,
    driverVersion: device.Driver,
    architecture: device.Architecture,
    subDevices: Number(device['Num SubDevices']),
    subSubDevices: Number(device['Num SubSubDevices']),
  }));
}
