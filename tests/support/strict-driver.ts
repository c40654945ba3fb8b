/** A driver in memory. What CUDA or OpenCL would refuse, or crash on, fails the test. */
import assert from 'node:assert';
import { DeviceError, type NativeDevice } from '../../agent/drivers/driver.ts';

export const AGENT_DEVICE = {
  ...{ backend: 'cuda', type: 'gpu', name: 'a', vendor: 'b', vendorId: 1, version: '8.0', driverVersion: '12' },
  ...{ platform: { name: 'c', vendor: 'b', version: '12' }, emulatesDouble: false, computeUnits: 1, format: 'ptx' },
  ...{ maxWorkGroupSize: 1024, localMemoryBytes: 1 << 16, globalMemoryBytes: 1 << 24, maxAllocationBytes: 1 << 24 },
  spirvSubGroupSizes: [8],
} as const;

const [PROGRAM, KERNEL] = [-1n, -2n];

/** Its `failingAllocation`th allocation finds no memory. It has one kernel, `k`. */
export function strictDriver(failingAllocation = Infinity) {
  const blocks = new Map<bigint, Uint8Array>();
  const launches = [];
  let allocations = 0;
  const span = (block: bigint, offset: number, size: number) => {
    const bytes = blocks.get(block);
    assert(bytes && Number.isInteger(offset) && offset >= 0 && size > 0 && offset + size <= bytes.length);
    return bytes.subarray(offset, offset + size);
  };
  const device: NativeDevice = {
    allocate(size) {
      assert(Number.isInteger(size) && size > 0 && size <= AGENT_DEVICE.maxAllocationBytes);
      if (++allocations === failingAllocation) throw new DeviceError('memory_allocation', 'no memory');
      blocks.set(BigInt(allocations), new Uint8Array(size));
      return BigInt(allocations);
    },
    free: (block) => assert(blocks.delete(block)),
    write: (block, offset, bytes) => span(block, offset, bytes.length).set(bytes),
    read: (block, offset, into) => into.set(span(block, offset, into.length)),
    copy(from, fromOffset, to, toOffset, size) {
      assert(from !== to || Math.abs(fromOffset - toOffset) >= size);
      span(to, toOffset, size).set(span(from, fromOffset, size));
    },
    load(code) {
      if (code.length === 0) throw new DeviceError('build', 'no code');
      return PROGRAM;
    },
    kernelOf(program, symbol) {
      assert(program === PROGRAM);
      if (symbol !== 'k') throw new DeviceError('runtime', 'no such kernel');
      return KERNEL;
    },
    launch(launch) {
      const { kernel, heap, localSize, localBytes, arguments: block } = launch;
      assert(kernel === KERNEL && blocks.has(heap) && localBytes <= AGENT_DEVICE.localMemoryBytes);
      assert(localSize[0] * localSize[1] * localSize[2] <= AGENT_DEVICE.maxWorkGroupSize);
      assert(typeof block === 'bigint' ? blocks.has(block) : block.length % 16 === 0 && block.length < 1024);
      launches.push(launch);
      return () => 1;
    },
    finish: () => undefined,
  };
  return { device, blocks, launches };
}
