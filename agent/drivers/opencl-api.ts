import { DeviceError, type Handle } from './driver.ts';
import type { Argument, NativeLibrary } from './library.ts';

const ERRORS: Readonly<Record<number, readonly [string, DeviceError['error']]>> = {
  [-2]: ['CL_DEVICE_NOT_AVAILABLE', 'runtime'],
  [-4]: ['CL_MEM_OBJECT_ALLOCATION_FAILURE', 'memory_allocation'],
  [-5]: ['CL_OUT_OF_RESOURCES', 'runtime'],
  [-6]: ['CL_OUT_OF_HOST_MEMORY', 'memory_allocation'],
  [-8]: ['CL_MEM_COPY_OVERLAP', 'runtime'],
  [-11]: ['CL_BUILD_PROGRAM_FAILURE', 'build'],
  [-14]: ['CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST', 'runtime'],
  [-30]: ['CL_INVALID_VALUE', 'runtime'],
  [-36]: ['CL_INVALID_COMMAND_QUEUE', 'runtime'],
  [-46]: ['CL_INVALID_KERNEL_NAME', 'build'],
  [-51]: ['CL_INVALID_ARG_SIZE', 'runtime'],
  [-54]: ['CL_INVALID_WORK_GROUP_SIZE', 'nd_range'],
  [-55]: ['CL_INVALID_WORK_ITEM_SIZE', 'nd_range'],
  [-61]: ['CL_INVALID_BUFFER_SIZE', 'memory_allocation'],
};

/** The shapes that OpenCL's functions come in. */
export class OpenCl {
  constructor(private readonly library: NativeLibrary) {}

  call(name: string, signature: string, ...args: Argument[]): void {
    check(name, this.library.call(name, signature, ...args));
  }

  /** The status comes back through the last parameter. */
  create(name: string, signature: string, ...args: Argument[]): Handle {
    const status = Buffer.alloc(4);
    const handle = this.library.callForHandle(name, `${signature}p`, ...args, status);
    check(name, status.readInt32LE());
    return handle;
  }

  /** Empty where the driver does not know the query. */
  info(name: string, handles: readonly Handle[], query: number): Buffer {
    const signature = `${'h'.repeat(handles.length)}ihpp`;
    const size = Buffer.alloc(8);
    if (this.library.call(name, signature, ...handles, query, 0, null, size) !== 0) return Buffer.alloc(0);
    const value = Buffer.alloc(Number(size.readBigUInt64LE()));
    if (value.length > 0) this.call(name, signature, ...handles, query, value.length, value, null);
    return value;
  }

  /** Having none is an error to OpenCL. */
  list(name: string, ...handles: Handle[]): Handle[] {
    const [found, count] = [Buffer.alloc(8 * 64), Buffer.alloc(4)];
    if (this.library.call(name, `${'h'.repeat(handles.length)}ipp`, ...handles, 64, found, count) !== 0) return [];
    return Array.from({ length: Math.min(count.readUInt32LE(), 64) }, (_, index) => found.readBigUInt64LE(8 * index));
  }
}

export function check(name: string, status: number): void {
  const [text, error] = ERRORS[status] ?? ['an OpenCL error', 'runtime'];
  if (status !== 0) throw new DeviceError(error, `${name} failed with ${text} (${status})`);
}
