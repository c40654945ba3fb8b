/** A device for the runtime's tests, and the kernels that it knows. */
import type { DeviceDescription, DeviceOperation } from '../../engine/runtime/device.ts';

export function describeDevice(fields: Partial<DeviceDescription> = {}): DeviceDescription {
  return {
    backend: 'native_cpu',
    type: 'cpu',
    name: 'Fake',
    vendor: 'Vendor',
    vendorId: 1,
    version: '1.0',
    driverVersion: '2.0',
    platform: { name: 'Platform', vendor: 'Vendor', version: '3.0' },
    simulated: false,
    software: false,
    emulatesDouble: false,
    computeUnits: 2,
    maxWorkGroupSize: 256,
    localMemoryBytes: 1024,
    globalMemoryBytes: 2 ** 30,
    maxAllocationBytes: 2 ** 28,
    ...fields,
  };
}

const pointer = (offset, writes) => ({ offset, reads: true, writes });

/** Each takes 32-bit arguments, and sees memory as bytes. */
export const KERNELS = {
  add: {
    pointers: [pointer(0, true), pointer(4, false)],
    run(bytes, [to, from, count]) {
      for (let i = 0; i < count; i++) bytes[to + i] += bytes[from + i];
    },
  },
  /** No two of these commute. */
  mix: {
    pointers: [pointer(0, true), pointer(4, false)],
    run(bytes, [to, from, count, salt]) {
      for (let i = 0; i < count; i++) bytes[to + i] = 3 * bytes[to + i] + 5 * bytes[from + i] + salt;
    },
  },
  mixThrough: {
    pointers: [pointer(0, false), pointer(4, false)],
    followsPointers: true,
    run: (bytes, [link, ...rest]) =>
      KERNELS.mix.run(bytes, [new DataView(bytes.buffer).getUint32(link, true), ...rest]),
  },
  set: { pointers: [pointer(0, true)], run: (bytes, [to, value]) => (bytes[to] = value) },
  chase: {
    pointers: [pointer(0, false)],
    followsPointers: true,
    run: (bytes, [link]) => bytes[new DataView(bytes.buffer).getUint32(link, true)]++,
  },
  print: {
    pointers: [],
    writesMessages: true,
    run(bytes, [letter], { messages }) {
      if (letter === 0) return;
      bytes[messages]++;
      bytes[messages + 8] = letter;
    },
  },
  relocated: {
    pointers: [pointer(0, true)],
    run: (bytes, [to], { constants }) => (bytes[to] = bytes[new DataView(bytes.buffer).getUint32(constants, true)]),
  },
  sized: { pointers: [], requiredWorkGroupSize: [4, 2, 1], run() {} },
  pictures: { pointers: [], aspects: ['image'], run() {} },
};

export function fakeImage(target = 'spir64') {
  const kernels = Object.entries(KERNELS).map(([key, { pointers, followsPointers = false, ...rest }]) => ({
    key,
    name: `_ZTS${key}`,
    location: { file: 'a.cpp', line: 7, column: 3 },
    aspects: [],
    dimensions: 1,
    subGroupSize: 32,
    memoryUse: { pointers, followsPointers },
    ...rest,
  }));
  return { target, kernels, constants: { bytes: Uint8Array.of(4, 0, 0, 0, 99), relocations: [0] } };
}

/** It runs nothing until `work` or `step` is called, and its mirror starts as junk and ends where the reservation does. */
export class FakeDevice {
  batches: DeviceOperation[][] = [];
  failure;
  direct;
  private running;
  private mirror = new Uint8Array();
  private reserved = { address: 0, size: 0 };

  constructor(
    readonly description: DeviceDescription,
    private readonly wasm: WebAssembly.Memory,
    readonly sharesHostMemory = description.type === 'cpu',
  ) {}

  /** The bytes that operations of this kind have moved. */
  moved(kind: 'read' | 'write') {
    const operations = this.batches.flat().filter((operation) => operation.kind === kind);
    return operations.reduce((sum, { host }) => sum + (host.size ?? host.length), 0);
  }

  submit(operations) {
    if (this.running) throw new Error('two submissions at once');
    const submission = { operations, done: 0, launchMs: [], outcome: undefined, poll: () => submission.outcome };
    this.batches.push(operations);
    return (this.running = submission);
  }

  /** From now on it takes the launches that `chooses` wants directly, when it is idle. */
  takeDirectly(chooses: () => boolean) {
    this.direct = {
      accepts: () => !this.running && chooses(),
      run: (launch) => void this.perform({ kind: 'launch', launch }, []),
    };
  }

  get isBusy() {
    return this.running !== undefined;
  }

  work() {
    const wasBusy = this.isBusy;
    while (this.isBusy) this.step();
    return wasBusy;
  }

  /** Performs one operation, or ends the submission. */
  step() {
    const { operations, done, launchMs } = this.running;
    if (!this.failure && done < operations.length) return this.perform(operations[this.running.done++], launchMs);
    this.running.outcome = { launchMs, failure: this.failure };
    this.running = this.failure = undefined;
  }

  private perform(operation, launchMs) {
    const host = (span) =>
      span instanceof Uint8Array ? span : new Uint8Array(this.wasm.buffer, span.address, span.size);
    const mirrored = (address, size) => {
      const { reserved } = this;
      if (address < reserved.address || address + size > reserved.address + reserved.size)
        throw new Error('unreserved');
      return this.mirror.subarray(address, address + size);
    };
    switch (operation.kind) {
      case 'reserve': {
        const widened = new Uint8Array(operation.span.address + operation.span.size).fill(0xee);
        widened.set(this.mirror);
        this.mirror = widened;
        return void (this.reserved = operation.span);
      }
      case 'write':
        return mirrored(operation.address, host(operation.host).length).set(host(operation.host));
      case 'read':
        return host(operation.host).set(mirrored(operation.address, host(operation.host).length));
      case 'copy':
        return mirrored(operation.to, operation.from.size).set(mirrored(operation.from.address, operation.from.size));
      case 'fill':
        return void mirrored(operation.span.address, operation.span.size).fill(operation.pattern[0]);
      case 'launch': {
        const { launch } = operation;
        const bytes = this.sharesHostMemory ? new Uint8Array(this.wasm.buffer) : this.mirror;
        KERNELS[launch.kernel.key].run(bytes, new Uint32Array(launch.arguments.slice().buffer), launch);
        launchMs.push(2);
      }
    }
  }
}
