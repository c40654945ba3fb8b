/** Carries out requests on one device, in a run's own process. */
import {
  bytesSent,
  type AgentDevice,
  type Answer,
  type Message,
  type Operation,
  type Request,
} from '../engine/agent/protocol.ts';
import { LaunchBlock, paddedArgumentBytes, passesArgumentsByValue } from '../engine/codegen/native/abi.ts';
import { rangeGroupSize } from '../engine/codegen/range-groups.ts';
import { volume, type Extent } from '../engine/ir/kernel.ts';
import { BarrierWatch } from './barrier-watch.ts';
import { DeviceError, type Handle, type NativeDevice } from './drivers/driver.ts';
import { HEAD_BYTES, Mirror } from './mirror.ts';

interface Program {
  readonly handle: Handle;
  readonly kernels: Map<string, Handle>;
}

export class Executor {
  private readonly mirror: Mirror;
  private readonly barriers: BarrierWatch;
  private readonly programs = new Map<number, Program>();
  /** For the launches whose times have not been sent. */
  private readonly timers: (() => number)[] = [];

  constructor(
    private readonly device: NativeDevice,
    private readonly description: AgentDevice,
    memoryLimit: number,
  ) {
    this.mirror = new Mirror(device, Math.min(memoryLimit, description.maxAllocationBytes - HEAD_BYTES));
    this.barriers = new BarrierWatch(this.mirror);
  }

  execute({ header: { operations, moreFollows }, payload }: Message<Request>): { answer: Answer; read: Uint8Array[] } {
    const read: Uint8Array[] = [];
    let offset = 0;
    let prepareMs = 0;
    try {
      for (const operation of operations) {
        const data = payload.subarray(offset, (offset += bytesSent(operation)));
        const started = performance.now();
        if (operation.kind === 'launch') this.timers.push(this.launch(operation, data));
        else if (operation.kind === 'read') read.push(this.mirror.read(operation.address, operation.size));
        else this.perform(operation, data);
        if (operation.kind === 'load') prepareMs += performance.now() - started;
      }
      if (moreFollows) return { answer: { launchMs: [], prepareMs }, read };
      // The early launches' times are fetched while the later ones run.
      const launchMs = this.timers.splice(0).map((timer) => Math.max(timer(), 0));
      this.device.finish();
      return { answer: { launchMs, prepareMs, marks: this.barriers.takeMarks() }, read };
    } catch (error) {
      if (!(error instanceof DeviceError)) throw error;
      this.timers.length = 0;
      return { answer: { launchMs: [], failure: { error: error.error, message: error.message } }, read: [] };
    }
  }

  private perform(operation: Exclude<Operation, { kind: 'launch' | 'read' }>, data: Uint8Array): void {
    switch (operation.kind) {
      case 'load': {
        const { format, backend } = this.description;
        if (operation.format !== format && !(backend === 'opencl' && operation.format === 'opencl-c'))
          throw new DeviceError('build', `this device loads ${format}, not ${operation.format}`);
        this.programs.set(operation.image, { handle: this.device.load(data, operation.format), kernels: new Map() });
        return;
      }
      case 'reserve':
        return this.mirror.reserve(operation.address, operation.size);
      case 'write':
        return this.mirror.write(operation.address, data);
      case 'copy':
        return this.mirror.copy(operation.from, operation.address, operation.size);
      case 'fill':
        return this.mirror.fill(operation.address, operation.size, data);
    }
  }

  private launch(launch: Extract<Operation, { kind: 'launch' }>, data: Uint8Array): () => number {
    const { device, description, mirror } = this;
    const { globalSize, flatGroups, localBytes } = launch;
    const kernel = this.kernelOf(launch.image, launch.symbol);
    const localSize = launch.localSize ?? rangeGroupSize(globalSize, device.largestGroup?.(kernel));
    if (volume(localSize) > description.maxWorkGroupSize)
      throw new DeviceError('nd_range', `a work-group has at most ${description.maxWorkGroupSize} items here`);
    if (launch.localSize && localSize.some((side, axis) => (globalSize[axis] ?? 0) % side !== 0))
      throw new DeviceError('nd_range', 'the global size is not a multiple of the work-group size');
    if (localBytes > description.localMemoryBytes)
      throw new DeviceError(
        'memory_allocation',
        `the kernel needs ${localBytes} bytes of local memory, and there are ${description.localMemoryBytes}`,
      );
    const count = (axis: 0 | 1 | 2): number => Math.ceil(globalSize[axis] / localSize[axis]);
    const groupCount: Extent = [count(0), count(1), count(2)];

    const launchBlock = Buffer.alloc(LaunchBlock.size);
    const put = (offset: number, ...values: readonly number[]): void =>
      values.forEach((value, index) => launchBlock.writeUInt32LE(value, offset + 4 * index));
    put(LaunchBlock.globalSize, ...globalSize);
    put(LaunchBlock.localSize, ...localSize);
    put(LaunchBlock.groupCount, ...groupCount);
    put(LaunchBlock.heapStart, mirror.headAddress);
    put(LaunchBlock.constants, launch.constants);
    put(LaunchBlock.messages, launch.messages);
    put(LaunchBlock.one, 1);
    if (launch.isWatched) put(LaunchBlock.markAddress, this.barriers.watch(launch.image, launch.symbol));

    const size = { argumentBytes: data.length };
    const padded = Buffer.concat([data], paddedArgumentBytes(size));
    const common = {
      kernel,
      heap: mirror.memory,
      launchBlock,
      groupCount,
      localSize,
      flatGroups,
      localBytes,
    };
    if (passesArgumentsByValue(size)) return device.launch({ ...common, arguments: padded });
    const block = device.allocate(padded.length);
    device.write(block, 0, padded);
    const timer = device.launch({ ...common, arguments: block });
    device.free(block);
    return timer;
  }

  private kernelOf(image: number, symbol: string): Handle {
    const program = this.programs.get(image);
    if (!program) throw new DeviceError('build', `image ${image} has not been loaded`);
    const kernel = program.kernels.get(symbol) ?? this.device.kernelOf(program.handle, symbol);
    program.kernels.set(symbol, kernel);
    return kernel;
  }
}
