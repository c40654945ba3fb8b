import type { AgentDevice } from '../../engine/agent/protocol.ts';
import type { Extent } from '../../engine/ir/kernel.ts';
import type { Handle } from './driver.ts';
import { readCString } from './library.ts';
import type { OpenCl } from './opencl-api.ts';

const PlatformInfo = { version: 0x901, name: 0x902, vendor: 0x903 } as const;
const DeviceInfo = {
  type: 0x1000,
  vendorId: 0x1001,
  computeUnits: 0x1002,
  workGroupSize: 0x1004,
  workGroupSides: 0x1005,
  addressBits: 0x100d,
  allocation: 0x1010,
  singleConfig: 0x101b,
  globalMemory: 0x101f,
  localMemory: 0x1023,
  littleEndian: 0x1026,
  available: 0x1027,
  compilerAvailable: 0x1028,
  name: 0x102b,
  vendor: 0x102c,
  driverVersion: 0x102d,
  version: 0x102f,
  extensions: 0x1030,
  ilVersion: 0x105b,
  atomicCapabilities: 0x1063,
  fenceCapabilities: 0x1064,
  intelSubGroupSizes: 0x4108,
} as const;
const [CPU, GPU] = [2, 4];
const CORRECTLY_ROUNDED_DIVIDE = 1 << 7;
/** Relaxed, acquire-release and sequentially consistent, in the scopes of a work-group and of the device. */
const ORDERS_AND_SCOPES = 0b110111;

/** As on every other device, whatever more a CPU's driver offers. */
const LARGEST_GROUP = 1024;

const NVIDIA = 'cl_nv_compiler_options';
/** NVIDIA's driver refuses a launch that asks for all the local memory it reports. */
const NVIDIA_LOCAL_RESERVE = 128;
/** A group shares 65,536 registers, and the largest must fit. */
const NVIDIA_REGISTER_LIMIT = `-cl-nv-maxrregcount=${65536 / LARGEST_GROUP}`;

/** What an OpenCL device says of itself, and what follows for our code. */
export class OpenClInfo {
  constructor(
    private readonly cl: OpenCl,
    readonly platform: Handle,
    readonly device: Handle,
  ) {}

  /** Kernels come as source or SPIR-V, and their data as wasm lays it out. */
  get isUsable(): boolean {
    const needs = [DeviceInfo.available, DeviceInfo.compilerAvailable, DeviceInfo.littleEndian];
    return needs.every((query) => this.number(query) !== 0);
  }

  get workGroupSides(): Extent {
    const [x = 1, y = 1, z = 1] = this.sizes(DeviceInfo.workGroupSides);
    return [x, y, z];
  }

  get buildOptions(): string {
    const roundsCorrectly = this.number(DeviceInfo.singleConfig) & CORRECTLY_ROUNDED_DIVIDE;
    return [
      ...(roundsCorrectly ? ['-cl-fp32-correctly-rounded-divide-sqrt'] : []),
      ...(this.has(NVIDIA) ? [NVIDIA_REGISTER_LIMIT] : []),
    ].join(' ');
  }

  describe(): AgentDevice {
    const ofPlatform = (query: number): string =>
      readCString(this.cl.info('clGetPlatformInfo', [this.platform], query));
    const type = this.number(DeviceInfo.type);
    return {
      backend: 'opencl',
      format: this.takesOurSpirv() ? 'spirv' : 'opencl-c',
      spirvSubGroupSizes: this.spirvSubGroupSizes(),
      type: type & GPU ? 'gpu' : type & CPU ? 'cpu' : 'accelerator',
      name: this.text(DeviceInfo.name),
      vendor: this.text(DeviceInfo.vendor),
      vendorId: this.number(DeviceInfo.vendorId),
      version: this.text(DeviceInfo.version),
      driverVersion: this.text(DeviceInfo.driverVersion),
      platform: {
        name: ofPlatform(PlatformInfo.name),
        vendor: ofPlatform(PlatformInfo.vendor),
        version: ofPlatform(PlatformInfo.version),
      },
      emulatesDouble: !this.has('cl_khr_fp64'),
      computeUnits: this.number(DeviceInfo.computeUnits),
      maxWorkGroupSize: Math.min(this.number(DeviceInfo.workGroupSize), LARGEST_GROUP),
      localMemoryBytes: this.number(DeviceInfo.localMemory) - (this.has(NVIDIA) ? NVIDIA_LOCAL_RESERVE : 0),
      globalMemoryBytes: this.number(DeviceInfo.globalMemory),
      maxAllocationBytes: this.number(DeviceInfo.allocation),
    };
  }

  /**
   * An image's SPIR-V has 64-bit pointers, real doubles and ordered atomics; OpenCL C is written for the device at hand.
   * `clCreateProgramWithIL` came with OpenCL 2.1, and 3.0 made those atomics optional.
   */
  private takesOurSpirv(): boolean {
    const version = Number(/^OpenCL (\d+\.\d+)/.exec(this.text(DeviceInfo.version))?.[1]);
    const ordersAtomics = [DeviceInfo.atomicCapabilities, DeviceInfo.fenceCapabilities].every(
      (query) => (this.number(query) & ORDERS_AND_SCOPES) === ORDERS_AND_SCOPES,
    );
    return (
      version >= 2.1 &&
      (version < 3 || ordersAtomics) &&
      this.text(DeviceInfo.ilVersion).includes('SPIR-V') &&
      this.has('cl_khr_fp64') &&
      this.number(DeviceInfo.addressBits) === 64
    );
  }

  /** A module that requires a size is of version 1.1. */
  private spirvSubGroupSizes(): number[] {
    const isNewEnough = /SPIR-V_1\.[1-9]/.test(this.text(DeviceInfo.ilVersion));
    const hasSubGroups = this.has('cl_intel_subgroups') && this.has('cl_intel_required_subgroup_size');
    return isNewEnough && hasSubGroups ? this.sizes(DeviceInfo.intelSubGroupSizes) : [];
  }

  private has(extension: string): boolean {
    return this.text(DeviceInfo.extensions).split(' ').includes(extension);
  }

  private text(query: number): string {
    return readCString(this.bytes(query));
  }

  private number(query: number): number {
    return this.bytes(query).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  private sizes(query: number): number[] {
    const bytes = this.bytes(query);
    return Array.from({ length: bytes.length / 8 }, (_, index) => Number(bytes.readBigUInt64LE(8 * index)));
  }

  private bytes(query: number): Buffer {
    return this.cl.info('clGetDeviceInfo', [this.device], query);
  }
}
