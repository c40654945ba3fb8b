import type { DeviceDescription } from './device.ts';

/** A device's number among those of its backend, which is how selection variables count. */
export function indexInBackend(devices: readonly DeviceDescription[], position: number): number {
  const backend = devices[position]?.backend;
  return devices.slice(0, position).filter((device) => device.backend === backend).length;
}

/** One line for each device, as `sycl-ls` prints them. */
export function listingLines(devices: readonly DeviceDescription[]): string[] {
  return devices.map((device, position) => {
    const { backend, platform, name, version, driverVersion } = device;
    const type = device.type === 'accelerator' ? 'fpga' : device.type;
    const tags = `[${backend}:${type}][${backend}:${indexInBackend(devices, position)}]`;
    return `${tags} ${platform.name}, ${displayName({ name, simulated: device.simulated })} ${version} [${driverVersion}]`;
  });
}

/** A device's name for a message, which never hides that it is simulated. */
export function displayName({ name, simulated }: Pick<DeviceDescription, 'name' | 'simulated'>): string {
  return simulated && !/simulated/i.test(name) ? `${name} (simulated)` : name;
}
