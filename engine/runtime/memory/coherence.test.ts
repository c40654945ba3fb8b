import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CPU, FakeProgram, GPU, HOST, OTHER_GPU } from '../../../tests/support/fake-machine.ts';

it('sends a device only the shared memory that the host changed, and takes back only what the device changed', () => {
  const program = new FakeProgram();
  const gpu = program.devices[GPU];
  const queue = program.queue(GPU);
  const shared = program.usm('shared', GPU, 1 << 16);
  program.usm('shared', GPU, 1 << 20);
  program.submit(queue, { kernel: 'set', args: [shared + 1, 7] });
  program.bytes(shared, 1)[0] = 3;
  program.wait();
  expect([...program.bytes(shared, 3)]).toEqual([3, 7, 0]);
  expect(gpu.moved('read')).toBe(1 << 16);

  const before = gpu.moved('write');
  program.submit(queue, { kernel: 'add', args: [shared + 1, shared, 1] });
  program.wait();
  expect([...program.bytes(shared, 3)]).toEqual([3, 10, 0]);
  expect(gpu.moved('write') - before).toBe(4096);
});

it('brings all USM to a kernel that follows pointers', () => {
  const program = new FakeProgram();
  const [link, target] = [program.usm('shared', GPU, 4), program.usm('host', GPU, 1)];
  program.words(link, [target]);
  program.bytes(target, 1)[0] = 41;
  program.submit(program.queue(GPU), { kernel: 'chase', args: [link] });
  program.wait();
  expect(program.bytes(target, 1)[0]).toBe(42);
});

it('does not move memory that nobody has written', () => {
  const program = new FakeProgram();
  const onDevice = program.usm('device', GPU, 1 << 20);
  program.submit(program.queue(GPU), { kernel: 'set', args: [onDevice, 1] });
  program.wait();
  expect(program.devices[GPU].moved('write') + program.devices[GPU].moved('read')).toBeLessThan(100);
});

it('warns of an allocation beyond the address space, and gives null', () => {
  const program = new FakeProgram();
  expect(program.usm('shared', CPU, 2 ** 34)).toBe(0);
  expect(program.events[0].diagnostic.message).toMatch(/17179869184 more bytes: programs have 32-bit pointers/);
});

const SIZE = 4;
const PLACES = ['low half', 'high half', 'scratch buffer', 'device', 'shared', 'host', 'plain'];
const place = fc.nat(PLACES.length - 1);
const step = fc.record({
  kind: fc.constantFrom('add', 'add', 'copy', 'fill', 'task', 'wait'),
  device: fc.constantFrom(CPU, GPU, GPU, OTHER_GPU),
  to: place,
  from: place,
  value: fc.nat(255),
});

it('gives the memory of a sequential run, whatever devices and kinds of memory the commands use', () => {
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const program = new FakeProgram();
    const queues = [CPU, GPU, OTHER_GPU].map((device) => program.queue(device));
    const whole = program.buffer(2 * SIZE, HOST);
    const buffers = [program.subBuffer(whole, 0, SIZE), program.subBuffer(whole, SIZE, SIZE), program.buffer(SIZE)];
    const usm = ['device', 'shared', 'host'].map((kind) => program.usm(kind, GPU, SIZE));
    const addresses = [...buffers.map(({ address }) => address), ...usm, HOST + 64];
    const model = PLACES.map(() => new Uint8Array(SIZE));
    const lastUse = PLACES.map(() => 0);

    // Accessors order the commands on buffers; events order the rest.
    const submit = (device, to, from, action) => {
      const after = [to, from].filter((index) => !buffers[index]).map((index) => lastUse[index]);
      const accessors = (index) => (buffers[index] ? [buffers[index]] : []);
      const command = { after, writes: accessors(to), reads: accessors(from), ...action };
      lastUse[to] = lastUse[from] = program.submit(queues[device], command);
    };
    for (const to of [2, 3]) submit(GPU, to, to, { fill: { to: addresses[to], size: SIZE, value: 0 } });

    for (const { kind, device, to, from, value } of steps) {
      const isPlain = [to, from].includes(PLACES.indexOf('plain'));
      if (kind === 'add' && !isPlain) {
        submit(device, to, from, { kernel: 'add', args: [addresses[to], addresses[from], SIZE] });
        model[to] = model[to].map((byte, index) => byte + model[from][index]);
      } else if (kind === 'copy') {
        submit(device, to, from, { copy: { to: addresses[to] + 1, from: addresses[from], size: 1 } });
        model[to][1] = model[from][0];
      } else if (kind === 'fill') {
        submit(device, to, to, { fill: { to: addresses[to], size: SIZE - 1, value } });
        model[to].fill(value, 0, SIZE - 1);
      } else if (kind === 'task' && PLACES[to] !== 'device') {
        submit(device, to, to, { task: () => (program.bytes(addresses[to], SIZE)[2] += value) });
        model[to][2] += value;
      } else if (kind === 'wait') {
        program.wait();
      }
    }

    const results = HOST + 128;
    PLACES.forEach((_, from) =>
      submit(GPU, from, from, { copy: { to: results + from * SIZE, from: addresses[from], size: SIZE } }),
    );
    program.wait();
    program.hostAccessor(whole, { inUserMemory: true });
    const expected = model.flatMap((bytes) => [...bytes]);
    expect([...program.bytes(results, expected.length)]).toEqual(expected);
    expect([...program.bytes(HOST, 2 * SIZE)]).toEqual(expected.slice(0, 2 * SIZE));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
}, 60_000);
