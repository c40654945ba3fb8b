/** The CUDA driver API. It compiles PTX itself, so no toolkit is needed. */
import { LaunchBlock } from '../../engine/codegen/native/abi.ts';
import { DeviceError, type FoundDevice, type Handle, type NativeDevice, type NativeLaunch } from './driver.ts';
import { addressOf, cString, NativeLibrary, readCString, wordsOf, type Argument } from './library.ts';

export const CUDA_LIBRARIES = ['libcuda.so.1', 'libcuda.so', 'nvcuda.dll', 'libcuda.dylib'];

const Attribute = { threadsPerBlock: 1, multiprocessors: 16, major: 75, minor: 76, sharedBytesOptIn: 97 } as const;
const MAX_DYNAMIC_SHARED_BYTES = 8;
const SHARED_BYTES_WITHOUT_ASKING = 48 << 10;
const JIT_ERROR_LOG = [5, 6];
const LARGEST_GRID = [2 ** 31 - 1, 65_535, 65_535] as const;

const OUT_OF_MEMORY = 2;
const ERROR_NAMES: Readonly<Record<number, string>> = {
  1: 'CUDA_ERROR_INVALID_VALUE',
  2: 'CUDA_ERROR_OUT_OF_MEMORY',
  34: 'CUDA_ERROR_STUB_LIBRARY: the library that was found is the stub of a toolkit, and no driver',
  46: 'CUDA_ERROR_DEVICE_UNAVAILABLE: its compute mode admits no further process',
  100: 'CUDA_ERROR_NO_DEVICE',
  209: 'CUDA_ERROR_NO_BINARY_FOR_GPU',
  218: 'CUDA_ERROR_INVALID_PTX',
  221: 'CUDA_ERROR_JIT_COMPILER_NOT_FOUND',
  222: 'CUDA_ERROR_UNSUPPORTED_PTX_VERSION',
  500: 'CUDA_ERROR_NOT_FOUND',
  700: 'CUDA_ERROR_ILLEGAL_ADDRESS: a kernel used memory that is not its own',
  701: 'CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES',
  702: 'CUDA_ERROR_LAUNCH_TIMEOUT: the system stopped a kernel that ran too long',
  715: 'CUDA_ERROR_ILLEGAL_INSTRUCTION',
  716: 'CUDA_ERROR_MISALIGNED_ADDRESS',
  717: 'CUDA_ERROR_INVALID_ADDRESS_SPACE',
  719: 'CUDA_ERROR_LAUNCH_FAILED',
  803: 'CUDA_ERROR_SYSTEM_DRIVER_MISMATCH: the library and the kernel module are of different versions',
  804: 'CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE',
  999: 'CUDA_ERROR_UNKNOWN',
};

class Cuda {
  constructor(readonly library: NativeLibrary) {}

  call(name: string, signature: string, ...args: Argument[]): void {
    const status = this.library.call(name, signature, ...args);
    if (status !== 0)
      throw new DeviceError(
        status === OUT_OF_MEMORY ? 'memory_allocation' : 'runtime',
        `${name} failed with ${ERROR_NAMES[status] ?? `CUDA error ${status}`}`,
      );
  }

  /** For a function whose first parameter is its result. */
  get(name: string, signature: string, ...args: Argument[]): Buffer {
    const result = Buffer.alloc(8);
    this.call(name, `p${signature}`, result, ...args);
    return result;
  }

  handle(name: string, signature: string, ...args: Argument[]): Handle {
    return this.get(name, signature, ...args).readBigUInt64LE();
  }
}

export function findCudaDevices(library: NativeLibrary): FoundDevice[] {
  const cuda = new Cuda(library);
  cuda.call('cuInit', 'i', 0);
  const release = cuda.get('cuDriverGetVersion', '').readInt32LE();
  const driverVersion = `CUDA ${Math.floor(release / 1000)}.${Math.floor((release % 1000) / 10)}`;
  return Array.from({ length: cuda.get('cuDeviceGetCount', '').readInt32LE() }, (_, ordinal) => {
    const device = cuda.get('cuDeviceGet', 'i', ordinal).readInt32LE();
    const attribute = (which: number): number => cuda.get('cuDeviceGetAttribute', 'ii', which, device).readInt32LE();
    const name = Buffer.alloc(256);
    cuda.call('cuDeviceGetName', 'pii', name, name.length, device);
    const memory = Number(cuda.handle('cuDeviceTotalMem_v2', 'i', device));
    const vendor = 'NVIDIA Corporation';
    return {
      description: {
        backend: 'cuda',
        format: 'ptx',
        spirvSubGroupSizes: [],
        type: 'gpu',
        name: readCString(name),
        vendor,
        vendorId: 0x10de,
        version: `${attribute(Attribute.major)}.${attribute(Attribute.minor)}`,
        driverVersion,
        platform: { name: 'NVIDIA CUDA BACKEND', vendor, version: driverVersion },
        emulatesDouble: false,
        computeUnits: attribute(Attribute.multiprocessors),
        maxWorkGroupSize: attribute(Attribute.threadsPerBlock),
        localMemoryBytes: Math.max(attribute(Attribute.sharedBytesOptIn), SHARED_BYTES_WITHOUT_ASKING),
        globalMemoryBytes: memory,
        maxAllocationBytes: memory,
      },
      open: () => new CudaDevice(cuda, cuda.handle('cuDevicePrimaryCtxRetain', 'i', device)),
    };
  });
}

class CudaDevice implements NativeDevice {
  private readonly spareEvents: Handle[] = [];

  constructor(
    private readonly driver: Cuda,
    private readonly context: Handle,
  ) {}

  /** A run may use several cards, and the current one belongs to the thread. */
  private get cuda(): Cuda {
    this.driver.call('cuCtxSetCurrent', 'h', this.context);
    return this.driver;
  }

  allocate(size: number): Handle {
    return this.cuda.handle('cuMemAlloc_v2', 'h', size);
  }

  free(memory: Handle): void {
    this.finish();
    this.cuda.call('cuMemFree_v2', 'h', memory);
  }

  write(memory: Handle, offset: number, bytes: Uint8Array): void {
    this.cuda.call('cuMemcpyHtoD_v2', 'hph', memory + BigInt(offset), bytes, bytes.length);
  }

  read(memory: Handle, offset: number, into: Uint8Array): void {
    this.cuda.call('cuMemcpyDtoH_v2', 'phh', into, memory + BigInt(offset), into.length);
  }

  copy(from: Handle, fromOffset: number, to: Handle, toOffset: number, size: number): void {
    this.cuda.call('cuMemcpyDtoD_v2', 'hhh', to + BigInt(toOffset), from + BigInt(fromOffset), size);
  }

  load(code: Uint8Array): Handle {
    const log = Buffer.alloc(1 << 14);
    const options = Buffer.from(Uint32Array.from(JIT_ERROR_LOG).buffer);
    try {
      return this.cuda.handle(
        'cuModuleLoadDataEx',
        'pipp',
        cString(code),
        JIT_ERROR_LOG.length,
        options,
        wordsOf(addressOf(log), log.length),
      );
    } catch (error) {
      throw error instanceof DeviceError
        ? new DeviceError('build', `${error.message}\n${readCString(log)}`.trim())
        : error;
    }
  }

  kernelOf(program: Handle, symbol: string): Handle {
    return this.cuda.handle('cuModuleGetFunction', 'hp', program, cString(symbol));
  }

  launch({
    kernel,
    heap,
    launchBlock,
    groupCount,
    localSize: [x, y, z],
    localBytes,
    ...rest
  }: NativeLaunch): () => number {
    const { cuda } = this;
    if (localBytes > SHARED_BYTES_WITHOUT_ASKING)
      cuda.call('cuFuncSetAttribute', 'hii', kernel, MAX_DYNAMIC_SHARED_BYTES, localBytes);
    const parameters = [
      wordsOf(heap),
      launchBlock,
      typeof rest.arguments === 'bigint' ? wordsOf(rest.arguments) : rest.arguments,
    ];
    const mark = (): Handle => {
      const event = this.spareEvents.pop() ?? cuda.handle('cuEventCreate', 'i', 0);
      cuda.call('cuEventRecord', 'hh', event, 0);
      return event;
    };
    const launchParts = (grid: number[]): void => {
      const axis = grid.length;
      const [count, most] = [groupCount[axis], LARGEST_GRID[axis]];
      if (count === undefined || most === undefined)
        return cuda.call(
          'cuLaunchKernel',
          'hiiiiiiihap',
          kernel,
          ...grid,
          x,
          y * z,
          1,
          localBytes,
          0,
          parameters,
          null,
        );
      for (let first = 0; first < count; first += most) {
        launchBlock.writeUInt32LE(first, LaunchBlock.firstGroup + 4 * axis);
        launchParts([...grid, Math.min(most, count - first)]);
      }
    };

    const start = mark();
    launchParts([]);
    const end = mark();
    return () => {
      this.spareEvents.push(start, end);
      this.cuda.call('cuEventSynchronize', 'h', end);
      return cuda.get('cuEventElapsedTime', 'hh', start, end).readFloatLE();
    };
  }

  finish(): void {
    this.cuda.call('cuCtxSynchronize', '');
  }
}
