/** A stand-in for the C++ side of a program, which drives the runtime's imports. */
import { Goal, Next, Patience } from '../../engine/runtime/imports/waiting.ts';
import { Observers } from '../../engine/runtime/observers.ts';
import { createSyclRuntime } from '../../engine/runtime/runtime.ts';
import { Errc } from '../../engine/runtime/sycl-error.ts';
import { TraceRecorder } from '../../engine/trace/recorder.ts';
import { describeDevice, FakeDevice, fakeImage, KERNELS } from './fake-device.ts';
import { traceOf } from './traces.ts';

export const CPU = 0;
export const GPU = 1;
export const OTHER_GPU = 2;
const MACHINE = [
  describeDevice(),
  describeDevice({ backend: 'webgpu', type: 'gpu' }),
  describeDevice({ backend: 'opencl', type: 'gpu' }),
];

/** The first page is the program's own: scratch for arguments below `HOST`, and plain host memory above. */
export const HOST = 0x8000;
const [RESULT, SITE, ELEMENT, SHAPE, BLOCK, REPLY, KEYS] = [0x10, 0x20, 0x30, 0x40, 0x80, 0x1000, 0x2000];

export class FakeProgram {
  readonly wasm = new WebAssembly.Memory({ initial: 1 });
  readonly events = [];
  readonly printed: number[] = [];
  readonly errors = [];
  readonly devices: FakeDevice[];
  readonly imports;
  /** What the devices do while the program is blocked. False if none has anything to do. */
  work = () => this.devices.some((device) => device.work());
  private readonly tasks = new Map();

  constructor({
    machine = MACHINE,
    images = [fakeImage()],
    environment = {},
    trace = false,
    snapshot = undefined,
    prepare = undefined,
  } = {}) {
    this.devices = machine.map((description) => new FakeDevice(description, this.wasm));
    prepare?.(this.devices);
    const memory = {
      wasm: this.wasm,
      // Refused its 64 MiB, the arena asks for no more than it needs, which spares the garbage collector.
      claimPages: (count) => (count >= 1024 ? undefined : this.wasm.grow(count) << 16),
      allocateBytes: (size) => new Uint8Array(size),
    };
    const emit = (event) => event.kind !== 'selection' && this.events.push(event);
    const observers = new Observers();
    if (trace) observers.all.add(new TraceRecorder(observers, (records) => emit({ kind: 'trace', records })));
    const { devices } = this;
    this.imports = createSyclRuntime({ memory, images, devices, environment, emit, observers, snapshot }).imports;
  }

  trace() {
    return traceOf(this.events);
  }

  bytes(address, size) {
    return new Uint8Array(this.wasm.buffer, address, size);
  }

  words(address, values) {
    new Uint32Array(this.wasm.buffer, address).set(values);
    return address;
  }

  reply() {
    return Buffer.from(this.bytes(REPLY, this.imports.read_reply(REPLY, 0x1000)));
  }

  check(status) {
    if (status >= 0) return status;
    throw new Error(`${Object.keys(Errc).find((name) => Errc[name] === -status)}: ${this.reply()}`);
  }

  queue(device, { inOrder = false, profiling = false } = {}) {
    return this.imports.queue_create(device, Number(inOrder), Number(profiling));
  }

  usm(kind, device, size) {
    return this.imports.usm_allocate(
      ['host', 'device', 'shared'].indexOf(kind),
      device,
      0,
      size,
      0,
      this.words(ELEMENT, [0, 1]),
    );
  }

  buffer(size, userAddress = 0) {
    const [element, extent] = [this.words(ELEMENT, [0, 1]), this.words(SHAPE, [size])];
    return this.view(this.check(this.imports.buffer_create(size, userAddress, element, 1, extent)));
  }

  subBuffer(parent, offset, size) {
    return this.view(this.imports.sub_buffer_create(parent.id, offset, size));
  }

  submit(
    queue,
    {
      after = [],
      reads = [],
      writes = [],
      kernel,
      args = [],
      shape,
      localBytes = 0,
      copy,
      fill,
      task,
      barrier,
      update,
    },
  ) {
    const { imports } = this;
    const command = imports.command_begin(queue);
    for (const earlier of after) imports.command_depend(command, earlier);
    for (const { id } of reads) imports.command_access(command, id, 0);
    for (const { id } of writes) imports.command_access(command, id, 1);
    if (kernel) {
      const key = KEYS + 32 * Object.keys(KERNELS).indexOf(kernel);
      this.bytes(key, 32).set(Buffer.from(kernel));
      const { global, local } = shape ?? { global: [1] };
      const three = (sizes = []) => [0, 1, 2].map((index) => sizes[index] ?? 0);
      this.words(SHAPE, [global.length, ...three(global), Number(local !== undefined), ...three(local)]);
      this.check(imports.command_launch(command, key, this.words(BLOCK, args), args.length * 4, SHAPE, localBytes, 0));
    }
    if (copy) imports.command_copy(command, copy.to, copy.from, copy.size);
    if (fill) imports.command_fill(command, fill.to, fill.size, this.words(BLOCK, [fill.value]), 1);
    if (task) imports.command_host_task(command);
    if (update) imports.command_update_host(command, update.id);
    if (barrier) imports.command_barrier(command, 1);
    this.tasks.set(command, task);
    this.check(imports.command_submit(command));
    return command;
  }

  /** Gives the accessor's command, for `host_work_end`. */
  hostAccessor(buffer, { writes = true, inUserMemory = false } = {}) {
    const command = this.imports.host_access_begin(buffer.id, Number(writes), Number(inUserMemory), SITE, 0);
    this.wait(Goal.commandStarted, command);
    return command;
  }

  contents(buffer, size) {
    const accessor = this.hostAccessor(buffer, { writes: false });
    const contents = [...this.bytes(buffer.address, size)];
    this.imports.host_work_end(accessor);
    return contents;
  }

  /** As the program's own call of `wait` does. */
  waitAt(line, goal, id) {
    this.words(SITE, [KEYS, line, 1]);
    this.wait(goal, id);
    this.words(SITE, [0, 0, 0]);
  }

  wait(goal: number = Goal.everything, id = 0, patience: number = Patience.forever) {
    for (;;) {
      const next = this.imports.wait_step(goal, id, patience, SITE, RESULT);
      const [first, second] = new Uint32Array(this.wasm.buffer, RESULT, 2);
      if (next === Next.finish) return;
      if (next === Next.block && !this.work()) throw new Error('blocked for ever');
      if (next === Next.printMessages) this.printed.push(...this.reply().subarray(8));
      if (next === Next.recordError) this.errors.push({ queue: first, errc: second, message: String(this.reply()) });
      if (next === Next.runHostTask) {
        this.tasks.get(first)();
        this.imports.host_work_end(first);
      }
    }
  }

  private view(id) {
    return { id, address: this.imports.buffer_address(id) };
  }
}
