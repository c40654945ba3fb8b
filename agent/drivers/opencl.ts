/** OpenCL 1.2, and SPIR-V where a driver takes it. */
import type { GroupLimits } from '../../engine/codegen/range-groups.ts';
import type { AgentDevice } from '../../engine/agent/protocol.ts';
import { getOrAdd } from '../../engine/get-or-add.ts';
import { volume } from '../../engine/ir/kernel.ts';
import { DeviceError, type FoundDevice, type Handle, type NativeDevice, type NativeLaunch } from './driver.ts';
import { cString, readCString, wordsOf, type NativeLibrary } from './library.ts';
import { check, OpenCl } from './opencl-api.ts';
import { OpenClInfo } from './opencl-info.ts';
import { refuseDirectives } from './opencl-source.ts';

export const OPENCL_LIBRARIES = [
  'libOpenCL.so.1',
  'libOpenCL.so',
  'OpenCL.dll',
  '/System/Library/Frameworks/OpenCL.framework/OpenCL',
];

const ALL_DEVICES = 0xffffffffn;
const [PROFILING, READ_WRITE, BLOCKING] = [2, 1, 1];
const [CONTEXT_PLATFORM, BUILD_LOG, KERNEL_GROUP_SIZE] = [0x1084, 0x1183, 0x11b0];
const [EXECUTION_STATUS, STARTED, ENDED] = [0x11d3, 0x1282, 0x1283];

export function findOpenClDevices(library: NativeLibrary): FoundDevice[] {
  const cl = new OpenCl(library);
  return cl
    .list('clGetPlatformIDs')
    .flatMap((platform) =>
      cl.list('clGetDeviceIDs', platform, ALL_DEVICES).map((id) => new OpenClInfo(cl, platform, id)),
    )
    .filter(({ isUsable }) => isUsable)
    .map((info) => ({ description: info.describe(), open: () => new OpenClDevice(cl, info) }));
}

class OpenClDevice implements NativeDevice {
  private readonly context: Handle;
  private readonly queue: Handle;
  private readonly groupLimits = new Map<Handle, GroupLimits>();

  constructor(
    private readonly cl: OpenCl,
    private readonly info: OpenClInfo,
  ) {
    const { platform, device } = info;
    const properties = wordsOf(CONTEXT_PLATFORM, platform, 0);
    this.context = cl.create('clCreateContext', 'pippp', properties, 1, wordsOf(device), null, null);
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
    const { cl, context } = this;
    const { device, buildOptions } = this.info;
    if (format === 'opencl-c') refuseDirectives(code);
    const program =
      format === 'spirv'
        ? cl.create('clCreateProgramWithIL', 'hph', context, Buffer.from(code), code.length)
        : cl.create('clCreateProgramWithSource', 'hiap', context, 1, [cString(code)], null);
    try {
      cl.call('clBuildProgram', 'hipppp', program, 1, wordsOf(device), cString(buildOptions), null, null);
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

  largestGroup(kernel: Handle): GroupLimits {
    return getOrAdd(this.groupLimits, kernel, () => {
      const items = this.cl.info('clGetKernelWorkGroupInfo', [kernel, this.info.device], KERNEL_GROUP_SIZE);
      return { items: Number(items.readBigUInt64LE()), sides: this.info.workGroupSides };
    });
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
      this.finish();
      // `clFinish` succeeds even if a command was terminated.
      check('the kernel', cl.info('clGetEventInfo', [handle], EXECUTION_STATUS).readInt32LE());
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
