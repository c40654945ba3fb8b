import type { DeviceIdentity } from './device.ts';

/** Each device's number among those of its backend, which is how selection variables count. */
export function deviceNumbers(devices: readonly DeviceIdentity[]): number[] {
  const counts = new Map<string, number>();
  return devices.map(({ backend, number = counts.get(backend) ?? 0 }) => {
    counts.set(backend, number + 1);
    return number;
  });
}

/** Such as `cuda:0`: the value of ONEAPI_DEVICE_SELECTOR that leaves that device alone. */
export function deviceTags(devices: readonly DeviceIdentity[]): string[] {
  const numbers = deviceNumbers(devices);
  return devices.map(({ backend }, position) => `${backend}:${numbers[position] ?? 0}`);
}

/** The host device of SYCL 1.2.1 is a CPU to a program, and a type of its own to selection variables. */
export function kindOf({ backend, type }: DeviceIdentity): DeviceIdentity['type'] | 'host' {
  return backend === 'host' ? 'host' : type;
}

/** As `sycl-ls` prints it. */
export function listingLine(device: DeviceIdentity, tag: string): string {
  const { backend, platform, version, driverVersion } = device;
  const type = device.type === 'accelerator' ? 'fpga' : kindOf(device);
  return `[${backend}:${type}][${tag}] ${platform.name}, ${displayName(device)} ${version} [${driverVersion}]`;
}

export function listingLines(devices: readonly DeviceIdentity[]): string[] {
  const tags = deviceTags(devices);
  return devices.map((device, position) => listingLine(device, tags[position] ?? ''));
}

/** A device's name for a message, which never hides that it is simulated. */
export function displayName({ name, simulated }: Pick<DeviceIdentity, 'name' | 'simulated'>): string {
  return simulated && !/simulated/i.test(name) ? `${name} (simulated)` : name;
}
