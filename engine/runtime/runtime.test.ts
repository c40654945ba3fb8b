import { describe, expect, it } from 'vitest';
import { describeDevice, fakeImage } from '../../tests/support/fake-device.ts';
import { CPU, FakeProgram, GPU, HOST } from '../../tests/support/fake-program.ts';
import { FatalError } from './fatal.ts';
import { Goal, Patience } from './imports/waiting.ts';
import { Errc } from './sycl-error.ts';

describe('the dependency graph', () => {
  it('orders host tasks by events and accessors, and leaves other commands free', () => {
    const program = new FakeProgram();
    const queue = program.queue(CPU);
    const [held, free] = [program.buffer(4), program.buffer(4)];
    const order: string[] = [];
    const accessor = program.hostAccessor(held);
    const reader = program.submit(queue, { reads: [held], task: () => order.push('reader') });
    program.submit(queue, { after: [reader], task: () => order.push('after reader') });
    program.submit(queue, { writes: [free], task: () => order.push('independent') });
    program.wait(Goal.everything, 0, Patience.untilStuck);
    expect(order).toEqual(['independent']);
    program.imports.host_work_end(accessor);
    program.wait();
    expect(order).toEqual(['independent', 'reader', 'after reader']);
  });

  it('lets a command use one sub-buffer while the host holds another', () => {
    const program = new FakeProgram();
    const whole = program.buffer(8);
    const [low, high] = [program.subBuffer(whole, 0, 4), program.subBuffer(whole, 4, 4)];
    const queue = program.queue(GPU);
    program.hostAccessor(low);
    program.wait(
      Goal.commandComplete,
      program.submit(queue, { writes: [high], kernel: 'set', args: [high.address, 5] }),
    );
    expect(program.contents(high, 1)).toEqual([5]);

    const blocked = program.submit(queue, { reads: [whole] });
    expect(() => program.wait(Goal.commandComplete, blocked)).toThrow(/a live host_accessor still holds/);
  });

  it('reports a second host accessor that conflicts with the first as a deadlock', () => {
    const program = new FakeProgram();
    const buffer = program.buffer(4);
    program.hostAccessor(buffer, { writes: false });
    program.hostAccessor(buffer, { writes: false });
    expect(() => program.hostAccessor(buffer)).toThrow(
      expect.objectContaining({ diagnostics: [expect.objectContaining({ kind: 'deadlock' })] }),
    );
  });

  it('gives waiting commands the same temporaries on a device with its own memory, until the last is done', () => {
    const program = new FakeProgram();
    const { imports } = program;
    const temporary = (command) => {
      const result = program.words(HOST, [0]);
      program.check(imports.command_temporary(command, 1 << 20, 0, result));
      return program.bytes(result, 4).join();
    };
    const [gpu, cpu] = [program.queue(GPU), program.queue(CPU)];
    const commands = [gpu, gpu, cpu, cpu].map((queue) => imports.command_begin(queue));
    const [first, second, onHost, alsoOnHost] = commands.map(temporary);
    expect(second).toBe(first);
    expect(new Set([first, temporary(commands[0]), onHost, alsoOnHost]).size).toBe(4);

    imports.command_discard(commands[0]);
    expect(temporary(imports.command_begin(cpu))).not.toBe(first);
    imports.command_discard(commands[1]);
    expect(temporary(imports.command_begin(cpu))).toBe(first);
  });

  it('runs 10,000 dependent kernels in a few batches, with one upload of their data', () => {
    const program = new FakeProgram();
    const queue = program.queue(GPU, { inOrder: true });
    program.bytes(HOST, 2).set([0, 1]);
    const buffer = program.buffer(2, HOST);
    for (let i = 0; i < 10_000; i++) {
      program.submit(queue, { writes: [buffer], kernel: 'add', args: [buffer.address, buffer.address + 1, 1] });
    }
    expect(program.contents(buffer, 1)).toEqual([10_000 % 256]);
    const gpu = program.devices[GPU];
    expect(gpu.batches.length).toBeLessThan(6);
    expect([gpu.moved('write'), gpu.moved('read')]).toEqual([2 + fakeImage().constants.bytes.length, 2]);
    expect(program.events).toHaveLength(10_000);
    expect(program.events[0].launch).toMatchObject({ kernel: '_ZTSadd', backend: 'webgpu', image: 'spir64', ms: 2 });
  }, 60_000);

  it('runs a tiny kernel as it is submitted, unless its data must move or a command is pending', () => {
    const program = new FakeProgram({ prepare: (devices) => devices[CPU].takeDirectly(() => true) });
    const [queue, buffer] = [program.queue(CPU), program.buffer(1, HOST)];
    const set = (value) => program.submit(queue, { writes: [buffer], kernel: 'set', args: [buffer.address, value] });
    const statuses = [set(1), set(2)].map((command) => program.imports.command_status(command));
    program.wait();
    statuses.push(program.imports.command_status(set(3)));
    expect(statuses).toEqual([1, 0, 2]);
    expect([program.contents(buffer, 1), program.devices[CPU].batches.length, program.events.length]).toEqual([
      [3],
      2,
      3,
    ]);
  });

  it('gives profiling times only to a queue that asked for them', () => {
    const program = new FakeProgram();
    const launch = (queue) => program.submit(queue, { kernel: 'print', args: [0] });
    const [timed, untimed] = [launch(program.queue(CPU, { profiling: true })), launch(program.queue(CPU))];
    program.wait();
    const [submitted, started, ended] = [0, 1, 2].map((which) => program.imports.command_time(timed, which));
    expect(started).toBeGreaterThan(submitted);
    expect(ended - started).toBeCloseTo(2e6, -1);
    expect(program.imports.command_time(untimed, 2)).toBe(-1);
  });
});

describe.each([CPU, GPU])('launches on device %i', (device) => {
  it('deliver their messages in order, and nothing for a silent one', () => {
    const program = new FakeProgram();
    const queue = program.queue(device);
    for (const letter of [0, 65, 66]) program.submit(queue, { kernel: 'print', args: [letter] });
    program.wait(Goal.queueEmpty, queue);
    expect(program.printed).toEqual([65, 66]);
  });

  it('find relocated constant data', () => {
    const program = new FakeProgram();
    const result = program.usm('shared', device, 1);
    program.submit(program.queue(device), { kernel: 'relocated', args: [result] });
    program.wait();
    expect(program.bytes(result, 1)[0]).toBe(99);
  });
});

describe('a command is refused', () => {
  it.each([
    [{ shape: { global: [6, 10], local: [2, 4] } }, /^nd_range: .*\{6, 10\} is not a multiple .* \{2, 4\}/],
    [{ shape: { global: [6], local: [0] } }, /^nd_range: .*\{6\} is not a multiple .* \{0\}/],
    [{ shape: { global: [512], local: [512] } }, /^nd_range: .* has 512 items, and Fake allows 256/],
    [{ shape: { global: [65536, 65536] } }, /^nd_range: .* more than 2\^32 - 1 work-items/],
    [{ shape: { global: [4], local: [4] }, localBytes: 2048 }, /^memory_allocation: .* 2048 bytes of local memory/],
    [
      { kernel: 'sized', shape: { global: [4, 4], local: [4, 2] } },
      /requires the work-group size \{2, 4\}, not \{4, 2\}/,
    ],
    [{ kernel: 'pictures' }, /^kernel_not_supported: .* needs aspect::image/],
    [{ kernel: undefined, copy: { to: HOST, from: 0, size: 4 } }, /^invalid: .* null pointer/],
  ])('for %j', (command, message) => {
    const program = new FakeProgram();
    expect(() => program.submit(program.queue(CPU), { kernel: 'print', args: [0], ...command })).toThrow(message);
  });

  it('for a copy past the end of an allocation, or from a freed one', () => {
    const program = new FakeProgram();
    const from = program.usm('device', GPU, 8);
    const copy = (size) => () => program.submit(program.queue(GPU), { copy: { to: HOST, from, size } });
    expect(copy(12)).toThrow('runs 4 bytes past the end of an allocation of 8');
    program.check(program.imports.usm_free(from));
    expect(copy(8)).toThrow('outside any live allocation');
    expect(program.imports.usm_free(from)).toBe(-Errc.invalid);
  });

  it('for a pointer to plain host memory, on a device that cannot reach it', () => {
    const program = new FakeProgram();
    const launch = (device) => program.submit(program.queue(device), { kernel: 'set', args: [HOST, 3] });
    expect(() => launch(GPU)).toThrow(/^a\.cpp:7:3: error: .* ordinary host memory/);
    launch(CPU);
    program.wait();
    expect(program.bytes(HOST, 1)[0]).toBe(3);
  });

  it('for a missing image, with the flag that adds it', () => {
    const machine = [describeDevice({ backend: 'cuda', type: 'gpu', simulated: true })];
    const program = new FakeProgram({ machine, images: [fakeImage('spir64'), fakeImage('wgsl')] });
    expect(() => program.submit(program.queue(0), { kernel: 'print' })).toThrow(
      'Fake (simulated) (cuda): the program holds spir64, wgsl. Build it with -fsycl-targets=spir64,wgsl,nvptx64-nvidia-cuda',
    );
  });
});

describe('a device that fails', () => {
  const diagnostic = { severity: 'error', kind: 'device', message: 'no such shader', locations: [] };

  it('gives its queue an error, and leaves the data for another device', () => {
    const program = new FakeProgram();
    program.bytes(HOST, 1)[0] = 4;
    const buffer = program.buffer(1, HOST);
    const double = (queue) =>
      program.submit(queue, { writes: [buffer], kernel: 'add', args: [buffer.address, buffer.address, 1] });
    const queue = program.queue(GPU);
    program.devices[GPU].failure = { error: 'build', diagnostic };
    double(queue);
    program.wait();
    expect(program.errors).toEqual([{ queue, errc: Errc.build, message: 'no such shader' }]);
    expect(program.events).toEqual([{ kind: 'diagnostic', diagnostic }]);
    double(program.queue(CPU));
    expect(program.contents(buffer, 1)).toEqual([8]);
  });

  it('ends the program if the failure is fatal', () => {
    const program = new FakeProgram();
    program.devices[CPU].failure = { error: 'fatal', diagnostic };
    program.submit(program.queue(CPU), { kernel: 'print', args: [0] });
    expect(() => program.wait()).toThrow(FatalError);
  });
});

it.each([
  [['spir64', 'wgsl'], 'wgsl'],
  [['native_cpu', 'spir64', 'nvptx64'], 'spir64'],
])('WebGPU takes, of the images %j, %s', (targets, chosen) => {
  const program = new FakeProgram({ images: targets.map(fakeImage) });
  program.submit(program.queue(GPU), { kernel: 'print', args: [0] });
  program.wait();
  expect(program.events[0].launch.image).toBe(chosen);
});

it('lets the program catch a selection variable that is not well formed', () => {
  const program = new FakeProgram({ environment: { ONEAPI_DEVICE_SELECTOR: 'cuda' } });
  expect(() => program.check(program.imports.device_count())).toThrow(/^invalid: .* try 'cuda:\*'/);
});
