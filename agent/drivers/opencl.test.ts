import { expect, test } from 'vitest';
import { Executor } from '../executor.ts';
import { cString, wordsOf } from './library.ts';
import { findOpenClDevices } from './opencl.ts';

/** Answers by the numbers in Khronos's registry. */
const QUERIES = {
  CL_DEVICE_MAX_WORK_GROUP_SIZE: [0x1004, wordsOf(1024)],
  CL_DEVICE_MAX_WORK_ITEM_SIZES: [0x1005, wordsOf(1024, 1024, 64)],
  CL_DEVICE_ADDRESS_BITS: [0x100d, wordsOf(64)],
  CL_DEVICE_ENDIAN_LITTLE: [0x1026, wordsOf(1)],
  CL_DEVICE_AVAILABLE: [0x1027, wordsOf(1)],
  CL_DEVICE_COMPILER_AVAILABLE: [0x1028, wordsOf(1)],
  CL_DEVICE_VERSION: [0x102f, cString('OpenCL 3.0 ')],
  CL_DEVICE_EXTENSIONS: [0x1030, cString('cl_khr_fp64 cl_intel_subgroups cl_intel_required_subgroup_size')],
  CL_DEVICE_IL_VERSION: [0x105b, cString('SPIR-V_1.0 SPIR-V_1.1')],
  CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: [0x1063, wordsOf(0x7f)],
  CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: [0x1064, wordsOf(0x7f)],
  CL_KERNEL_WORK_GROUP_SIZE: [0x11b0, wordsOf(1024)],
  CL_EVENT_COMMAND_EXECUTION_STATUS: [0x11d3, wordsOf(0)],
  CL_PROFILING_COMMAND_START: [0x1282, wordsOf(0)],
  CL_PROFILING_COMMAND_END: [0x1283, wordsOf(2e6)],
  CL_DEVICE_SUB_GROUP_SIZES_INTEL: [0x4108, wordsOf(8, 16)],
};

/** One platform with one device, which answers queries and takes note of the other calls. */
function fakeDriver(changes = {}) {
  const answers = new Map(Object.entries(QUERIES).map(([name, [query, usual]]) => [query, changes[name] ?? usual]));
  const calls = {};
  function call(name, _signature, ...args) {
    calls[name] = args;
    const [query, , value, size] = args.slice(-4);
    if (name.endsWith('IDs')) args.at(-1).writeUInt32LE(1);
    if (!name.endsWith('Info')) return 0;
    if (!answers.has(query)) return -30;
    size?.writeUInt32LE(answers.get(query).length);
    value?.set(answers.get(query));
    return 0;
  }
  return { calls, devices: findOpenClDevices({ call, callForHandle: (...args) => BigInt(call(...args)) }) };
}

function launchRange(changes, moreFollows = false) {
  const { calls, devices } = fakeDriver(changes);
  const executor = new Executor(devices[0].open(), devices[0].description, 1 << 20);
  const launch = { kind: 'launch', image: 0, symbol: 'k', globalSize: [4, 512, 1], localBytes: 0, length: 4 };
  const operations = [
    { kind: 'load', image: 0, format: 'spirv', length: 4 },
    { ...launch, constants: 0, messages: 0 },
  ];
  const { answer } = executor.execute({ header: { operations, moreFollows }, payload: new Uint8Array(8) });
  return { answer, calls, executor };
}

test.each([
  [{}, 'spirv', [8, 16]],
  [{ CL_DEVICE_IL_VERSION: cString('SPIR-V_1.0') }, 'spirv', []],
  [{ CL_DEVICE_VERSION: cString('OpenCL 2.1 '), CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: wordsOf() }, 'spirv', [8, 16]],
  [{ CL_DEVICE_VERSION: cString('OpenCL 1.2 ') }, 'opencl-c', [8, 16]],
  [{ CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: wordsOf(0b10001) }, 'opencl-c', [8, 16]],
])('a device gets only the SPIR-V that it is bound to take (%#)', (changes, format, spirvSubGroupSizes) => {
  expect(fakeDriver(changes).devices).toMatchObject([{ description: { format, spirvSubGroupSizes } }]);
});

test.each(['CL_DEVICE_AVAILABLE', 'CL_DEVICE_COMPILER_AVAILABLE', 'CL_DEVICE_ENDIAN_LITTLE'])(
  'a device without %s is left out',
  (query) => expect(fakeDriver({ [query]: wordsOf(0) }).devices).toEqual([]),
);

test.each([
  [{}, [4, 64, 1]],
  [{ CL_KERNEL_WORK_GROUP_SIZE: wordsOf(96) }, [4, 16, 1]],
  [{ CL_DEVICE_MAX_WORK_ITEM_SIZES: wordsOf(1024, 1, 1) }, [4, 1, 1]],
])('a plain range gets a group that its kernel and its device allow (%#)', (changes, sides) => {
  const { answer, calls } = launchRange(changes);
  expect(answer.launchMs).toEqual([2]);
  expect(calls.clEnqueueNDRangeKernel[5]).toEqual(wordsOf(...sides));
});

test('a kernel that the driver terminated is a failure', () => {
  const { answer } = launchRange({ CL_EVENT_COMMAND_EXECUTION_STATUS: Buffer.from(Int32Array.of(-5).buffer) });
  expect(answer.failure).toEqual({ error: 'runtime', message: 'the kernel failed with CL_OUT_OF_RESOURCES (-5)' });
});

test('a request that more will follow is answered at once, and its times come with the last', () => {
  const { answer, calls, executor } = launchRange({}, true);
  const last = () => executor.execute({ header: { operations: [] }, payload: new Uint8Array() }).answer.launchMs;
  expect([answer.launchMs, calls.clFinish]).toEqual([[], undefined]);
  expect([last(), last()]).toEqual([[2], []]);
});
