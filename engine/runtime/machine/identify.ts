/** Fills in what a listing leaves unsaid about a device. */
import { backendNamed } from '../backends.ts';
import type { BackendName, DeviceIdentity } from '../device.ts';
import { architectureOf } from './architecture.ts';

/** A device in a listing's own words. */
export interface ListedDevice {
  readonly backend?: string;
  readonly type?: string;
  readonly number?: number;
  readonly platform: string;
  readonly platformVendor?: string;
  readonly platformVersion?: string;
  readonly name?: string;
  readonly vendor?: string;
  readonly version?: string;
  readonly driverVersion?: string;
  readonly architecture?: string;
  readonly subDevices?: number;
  /** Of all its sub-devices together. */
  readonly subSubDevices?: number;
}

const MOST_PARTS = 16;
const LONGEST_NAME = 200;

const BACKEND_OF_PLATFORM: readonly [RegExp, string][] = [
  [/CUDA BACKEND/i, 'cuda'],
  [/HIP BACKEND/i, 'hip'],
  [/Level.Zero/i, 'level_zero'],
  [/ESIMD/i, 'esimd_emulator'],
  [/SYCL host/i, 'host'],
  [/NATIVE.CPU/i, 'native_cpu'],
];

const TYPES = new Map<string, DeviceIdentity['type']>([
  ['cpu', 'cpu'],
  ['host', 'cpu'],
  ['gpu', 'gpu'],
  ['acc', 'accelerator'],
  ['fpga', 'accelerator'],
]);

const TYPE_OF_NAME: readonly [RegExp, DeviceIdentity['type']][] = [
  [/FPGA|Xilinx|Xeon Phi|Accelerator\b/i, 'accelerator'],
  [/^(cpu|pthread|basic)-|\bCPU\b|Xeon|Core\(TM\)|Ryzen|EPYC|Celeron|Pentium|Atom|-Core Processor|llvmpipe/i, 'cpu'],
];

const VENDORS = [
  { pattern: /NVIDIA|GeForce|Tesla|Quadro/i, vendor: 'NVIDIA Corporation', vendorId: 0x10de },
  { pattern: /Intel/i, vendor: 'Intel(R) Corporation', vendorId: 0x8086 },
  { pattern: /\bAMD\b|Advanced Micro|Radeon|\bgfx\d/i, vendor: 'Advanced Micro Devices, Inc.', vendorId: 0x1002 },
];

/** Undefined, with a notice, for a device that syclpad cannot stand in for. */
export function identify(listed: ListedDevice, notices: Set<string>): DeviceIdentity | undefined {
  const spelt = listed.backend ?? BACKEND_OF_PLATFORM.find(([name]) => name.test(listed.platform))?.[1] ?? 'opencl';
  const backend = backendNamed(spelt.toLowerCase());
  const type = listed.type === undefined ? typeOfName(listed.name ?? '') : TYPES.get(listed.type.toLowerCase());
  if (!backend || !type) {
    const unknown = backend ? `the type '${listed.type ?? ''}'` : `the backend '${spelt}'`;
    notices.add(`A device is left out, since syclpad does not model ${unknown}.`);
    return undefined;
  }

  const platform = listed.platform.slice(0, LONGEST_NAME) || backend;
  const name = listed.name?.replace(' (simulated)', '').slice(0, LONGEST_NAME) || unnamed(platform, backend, type);
  // Intel's runtime drives AMD's CPUs and calls them its own, while HIP may drive an NVIDIA card.
  const clues = type === 'cpu' ? [platform, name] : [name, platform];
  const maker = clues.map((clue) => VENDORS.find(({ pattern }) => pattern.test(clue))).find(Boolean);
  const vendor = listed.vendor ?? maker?.vendor ?? 'Unknown';
  const version = listed.version?.slice(0, LONGEST_NAME) ?? '0.0';
  const driverVersion = listed.driverVersion ?? 'unknown';
  const isOnNvidia = backend === 'cuda' || (backend === 'hip' && maker === VENDORS[0]);
  const platformVersion = listed.platformVersion ?? (backend === 'cuda' ? driverVersion : version);
  return {
    backend,
    type,
    name,
    vendor,
    vendorId: maker?.vendorId ?? 0,
    version,
    driverVersion,
    platform: { name: platform, vendor: listed.platformVendor ?? vendor, version: platformVersion },
    simulated: true,
    software: false,
    number: listed.number,
    parts: partsOf(listed),
    ...(type === 'gpu' ? architectureOf({ ...listed, name }, isOnNvidia) : {}),
  };
}

function typeOfName(name: string): DeviceIdentity['type'] {
  return TYPE_OF_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'gpu';
}

function unnamed(platform: string, backend: BackendName, type: DeviceIdentity['type']): string {
  if (backend === 'host') return 'SYCL host device';
  return `${platform.replace(/ BACKEND$/, '')} ${type === 'accelerator' ? type : type.toUpperCase()}`;
}

function partsOf({ subDevices = 0, subSubDevices = 0 }: ListedDevice): number[] | undefined {
  const isCount = (count: number): boolean => Number.isInteger(count) && count > 0 && count <= MOST_PARTS;
  return isCount(subDevices) ? [subDevices, subSubDevices / subDevices].filter(isCount) : undefined;
}
