/** OpenCL 1.2, and SPIR-V where a driver takes it. */
import type { AgentDevice } from '../../engine/agent/protocol.ts';
import { volume } from '../../engine/ir/kernel.ts';
import { DeviceError, type FoundDevice, type Handle, type NativeDevice, type NativeLaunch } from './driver.ts';
import { cString, readCString, wordsOf, type NativeLibrary } from './library.ts';
import { OpenCl } from './opencl-api.ts';
import { refuseDirectives } from './opencl-source.ts';

export const OPENCL_LIBRARIES = [
  'libOpenCL.so.1',
  'libOpenCL.so',
  'OpenCL.dll',
  '/System/Library/Frameworks/OpenCL.framework/OpenCL',
];

const PlatformInfo = { version: 0x901, name: 0x902, vendor: 0x903 } as const;
const DeviceInfo = {
  type: 0x1000,
  vendorId: 0x1001,
  computeUnits: 0x1002,
  workGroupSize: 0x1004,
  addressBits: 0x100d,
  allocation: 0x1010,
  singleConfig: 0x101b,
  globalMemory: 0x101f,
  localMemory: 0x1023,
  name: 0x102b,
  vendor: 0x102c,
  driverVersion: 0x102d,
  version: 0x102f,
  extensions: 0x1030,
  ilVersion: 0x105b,
  intelSubGroupSizes: 0x4108,
} as const;
const [ALL_DEVICES, CPU, GPU] = [0xffffffffn, 2, 4];
const CORRECTLY_ROUNDED_DIVIDE = 1 << 7;
const [PROFILING, READ_WRITE, BLOCKING] = [2, 1, 1];
const [BUILD_LOG, STARTED, ENDED] = [0x1183, 0x1282, 0x1283];

/** As on every other device, whatever more a CPU's driver offers. */
const LARGEST_GROUP = 1024;

const NVIDIA = 'cl_nv_compiler_options';
/** NVIDIA's driver refuses a launch that asks for all the local memory it reports. */
const NVIDIA_LOCAL_RESERVE = 128;
/** A group shares 65,536 registers, and the largest must fit. */
const NVIDIA_REGISTER_LIMIT = `-cl-nv-maxrregcount=${65536 / LARGEST_GROUP}`;

export function findOpenClDevices(library: NativeLibrary): FoundDevice[] {
  const cl = new OpenCl(library);
  return cl.list('clGetPlatformIDs').flatMap((platform) =>
    cl.list('clGetDeviceIDs', platform, ALL_DEVICES).map((device) => ({
      description: describe(cl, platform, device),
      open: () => new OpenClDevice(cl, device),
    })),
  );
}

function describe(cl: OpenCl, platform: Handle, device: Handle): AgentDevice {
  const ofPlatform = (query: number): string => readCString(cl.info('clGetPlatformInfo', [platform], query));
  const text = (query: number): string => readCString(cl.info('clGetDeviceInfo', [device], query));
  const number = (query: number): number => numberIn(cl.info('clGetDeviceInfo', [device], query));
  const hasDouble = hasExtension(cl, device, 'cl_khr_fp64');
  const type = number(DeviceInfo.type);
  return {
    backend: 'opencl',
    // The image's SPIR-V has 64-bit pointers and real doubles; OpenCL C is written for the device at hand.
    format:
      text(DeviceInfo.ilVersion).includes('SPIR-V') && hasDouble && number(DeviceInfo.addressBits) === 64
        ? 'spirv'
        : 'opencl-c',
    spirvSubGroupSizes: subGroupSizesOf(cl, device),
    type: type & GPU ? 'gpu' : type & CPU ? 'cpu' : 'accelerator',
    name: text(DeviceInfo.name),
    vendor: text(DeviceInfo.vendor),
    vendorId: number(DeviceInfo.vendorId),
    version: text(DeviceInfo.version),
    driverVersion: text(DeviceInfo.driverVersion),
    platform: {
      name: ofPlatform(PlatformInfo.name),
      vendor: ofPlatform(PlatformInfo.vendor),
      version: ofPlatform(PlatformInfo.version),
    },
    emulatesDouble: !hasDouble,
    computeUnits: number(DeviceInfo.computeUnits),
    maxWorkGroupSize: Math.min(number(DeviceInfo.workGroupSize), LARGEST_GROUP),
    localMemoryBytes: number(DeviceInfo.localMemory) - (hasExtension(cl, device, NVIDIA) ? NVIDIA_LOCAL_RESERVE : 0),
    globalMemoryBytes: number(DeviceInfo.globalMemory),
    maxAllocationBytes: number(DeviceInfo.allocation),
  };
}

function hasExtension(cl: OpenCl, device: Handle, name: string): boolean {
  return readCString(cl.info('clGetDeviceInfo', [device], DeviceInfo.extensions))
    .split(' ')
    .includes(name);
}

function subGroupSizesOf(cl: OpenCl, device: Handle): number[] {
  if (!['cl_intel_subgroups', 'cl_intel_required_subgroup_size'].every((name) => hasExtension(cl, device, name)))
    return [];
  const sizes = cl.info('clGetDeviceInfo', [device], DeviceInfo.intelSubGroupSizes);
  return Array.from({ length: sizes.length / 8 }, (_, index) => Number(sizes.readBigUInt64LE(8 * index)));
}

function buildOptions(cl: OpenCl, device: Handle): string {
  const roundsCorrectly =
    numberIn(cl.info('clGetDeviceInfo', [device], DeviceInfo.singleConfig)) & CORRECTLY_ROUNDED_DIVIDE;
  return [
    ...(roundsCorrectly ? ['-cl-fp32-correctly-rounded-divide-sqrt'] : []),
    ...(hasExtension(cl, device, NVIDIA) ? [NVIDIA_REGISTER_LIMIT] : []),
  ].join(' ');
}

function numberIn(bytes: Buffer): number {
  return bytes.reduceRight((value, byte) => value * 256 + byte, 0);
}

class OpenClDevice implements NativeDevice {
  private readonly context: Handle;
  private readonly queue: Handle;

  constructor(
    private readonly cl: OpenCl,
    private readonly device: Handle,
  ) {
    this.context = cl.create('clCreateContext', 'pippp', null, 1, wordsOf(device), null, null);
    this.queue = cl.create('clCreateCommandQueue', 'hhh', this.context, device, PROFILING);
  }

  allocate(size: number): Handle {
    return this.cl.create('clCreateBuffer', 'hhhp', this.context, READ_WRITE, size, null);
  }

  free(memory: Handle): void {
    this.cl.call('clReleaseMemObject', 'h', memory);
  }

  write(memory: Handle, offset: number, bytes: Uint8Array): void {
    this.cl.call(
      'clEnqueueWriteBuffer',
      'hhihhpipp',
      this.queue,
      memory,
      BLOCKING,
      offset,
      bytes.length,
      bytes,
      0,
      null,
      null,
    );
  }

  read(memory: Handle, offset: number, into: Uint8Array): void {
    this.cl.call(
      'clEnqueueReadBuffer',
      'hhihhpipp',
      this.queue,
      memory,
      BLOCKING,
      offset,
      into.length,
      into,
      0,
      null,
      null,
    );
  }

  copy(from: Handle, fromOffset: number, to: Handle, toOffset: number, size: number): void {
    this.cl.call('clEnqueueCopyBuffer', 'hhhhhhipp', this.queue, from, to, fromOffset, toOffset, size, 0, null, null);
  }

  load(code: Uint8Array, format: AgentDevice['format']): Handle {
    const { cl, context, device } = this;
    if (format === 'opencl-c') refuseDirectives(code);
    const program =
      format === 'spirv'
        ? cl.create('clCreateProgramWithIL', 'hph', context, Buffer.from(code), code.length)
        : cl.create('clCreateProgramWithSource', 'hiap', context, 1, [cString(code)], null);
    try {
      cl.call('clBuildProgram', 'hipppp', program, 1, wordsOf(device), cString(buildOptions(cl, device)), null, null);
    } catch (error) {
      if (!(error instanceof DeviceError)) throw error;
      throw new DeviceError(
        'build',
        `${error.message}\n${readCString(cl.info('clGetProgramBuildInfo', [program, device], BUILD_LOG))}`.trim(),
      );
    }
    return program;
  }

  kernelOf(program: Handle, symbol: string): Handle {
    return this.cl.create('clCreateKernel', 'hp', program, cString(symbol));
  }

  launch({
    kernel,
    heap,
    launchBlock,
    groupCount,
    localSize,
    flatGroups,
    localBytes,
    ...rest
  }: NativeLaunch): () => number {
    const { cl } = this;
    const values = [
      wordsOf(heap),
      launchBlock,
      typeof rest.arguments === 'bigint' ? wordsOf(rest.arguments) : rest.arguments,
    ];
    values.forEach((value, index) => cl.call('clSetKernelArg', 'hihp', kernel, index, value.length, value));
    cl.call('clSetKernelArg', 'hihp', kernel, values.length, Math.max(localBytes, 128), null);

    const sides = flatGroups ? [volume(localSize), 1, 1] : localSize;
    const globalSize = groupCount.map((count, axis) => count * (sides[axis] ?? 1));
    const event = Buffer.alloc(8);
    cl.call(
      'clEnqueueNDRangeKernel',
      'hhipppipp',
      this.queue,
      kernel,
      3,
      null,
      wordsOf(...globalSize),
      wordsOf(...sides),
      0,
      null,
      event,
    );
    return () => {
      const handle = event.readBigUInt64LE();
      const time = (query: number): bigint => cl.info('clGetEventProfilingInfo', [handle], query).readBigUInt64LE();
      const nanoseconds = time(ENDED) - time(STARTED);
      cl.call('clReleaseEvent', 'h', handle);
      return Number(nanoseconds) / 1e6;
    };
  }

  finish(): void {
    this.cl.call('clFinish', 'h', this.queue);
  }
}
