/** Imports that describe devices and kernels. A fact is asked for by its name. */
import { present } from '../../expect.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { hasAspect } from '../aspects.ts';
import type { Device, DeviceDescription } from '../device.ts';
import { incompatibility } from '../launch-checks.ts';
import { DEFAULT_MESSAGE_BYTES } from '../memory/message-buffer.ts';
import { applyLegacyFilter } from '../selection.ts';
import type { SelectorName, StandardSelector } from '../selection/record.ts';
import { asInvalid } from '../sycl-error.ts';
import type { ImportContext } from './context.ts';

export interface DeviceImports {
  device_number(device: number, name: number): number;
  device_text(device: number, name: number): void;
  device_has(device: number, aspectName: number): number;
  /** Whether it matches `backend:type:number`, or one of a list of those. Can fail. */
  device_matches(device: number, filter: number): number;
  /** What a standard selector gives the device. */
  device_score(device: number, selectorName: number): number;
  /** `scores` is the address of `count` pairs of a device and its score. Gives the winner, or fails. */
  device_select(selectorName: number, scores: number, count: number): number;
  kernel_count(): number;
  kernel_name(kernel: number): void;
  kernel_number(kernel: number, name: number): number;
  kernel_runs_on(kernel: number, device: number): number;
}

export function deviceImports(context: ImportContext): DeviceImports {
  const { devices, chooser, view, reply } = context;
  const { catalog } = chooser;
  const describe = (index: number): DeviceDescription => present(devices[index]).description;
  const fact = <T>(facts: Record<string, T>, name: number): T => present(facts[view.literal(name)], 'a requested fact');

  const numbers = ({ description, sharesHostMemory }: Device): Record<string, number> => ({
    platform: devices.findIndex((other) => sharePlatform(other.description, description)),
    vendor_id: description.vendorId,
    compute_units: description.computeUnits,
    max_work_group_size: description.maxWorkGroupSize,
    local_memory: description.localMemoryBytes,
    global_memory: description.globalMemoryBytes,
    max_allocation: description.maxAllocationBytes,
    message_bytes: DEFAULT_MESSAGE_BYTES,
    emulates_double: Number(description.emulatesDouble),
    shares_host_memory: Number(sharesHostMemory),
  });

  return {
    device_number: (device, name) => fact(numbers(present(devices[device])), name),
    device_text: (device, name) => reply(fact(deviceTexts(describe(device)), name)),
    device_has: (device, aspectName) => Number(hasAspect(describe(device), view.text(aspectName))),
    device_matches(device, filter) {
      const visible = devices.map(({ description }) => description);
      try {
        return Number(
          applyLegacyFilter(visible, view.text(filter), 'the filter_selector')[device]?.hidden === undefined,
        );
      } catch (error) {
        throw asInvalid(error);
      }
    },
    device_score: (device, selectorName) => chooser.score(view.text(selectorName) as StandardSelector, device),
    device_select(selectorName, scores, count) {
      const words = Int32Array.from(view.words(scores, 2 * count));
      const pairs = Array.from(
        { length: count },
        (_, at) => [present(words[2 * at]), present(words[2 * at + 1])] as const,
      );
      return chooser.selectDevice(view.text(selectorName) as SelectorName, pairs);
    },
    kernel_count: () => catalog.kernels.length,
    kernel_name: (kernel) => reply(present(catalog.kernels[kernel]).name),
    kernel_number: (kernel, name) => fact(kernelNumbers(present(catalog.kernels[kernel])), name),
    kernel_runs_on(kernel, device) {
      const code = chooser.findCode(present(catalog.kernels[kernel]).key, device);
      return Number(code !== undefined && incompatibility(code.kernel, describe(device)) === undefined);
    },
  };
}

function deviceTexts(device: DeviceDescription): Record<string, string> {
  return {
    backend: device.backend,
    name: device.name,
    vendor: device.vendor,
    version: device.version,
    driver_version: device.driverVersion,
    platform_name: device.platform.name,
    platform_vendor: device.platform.vendor,
    platform_version: device.platform.version,
  };
}

function kernelNumbers(kernel: KernelInfo): Record<string, number> {
  const [x, y, z] = kernel.requiredWorkGroupSize ?? [0, 0, 0];
  return {
    sub_group_size: kernel.subGroupSize,
    required_sub_group_size: kernel.requiresSubGroupSize ? kernel.subGroupSize : 0,
    private_bytes: kernel.privateBytes,
    required_x: x,
    required_y: y,
    required_z: z,
  };
}

function sharePlatform(first: DeviceDescription, second: DeviceDescription): boolean {
  return first.backend === second.backend && first.platform.name === second.platform.name;
}
