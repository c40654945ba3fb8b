import { expect, it } from 'vitest';
import { fakeImage } from '../../../tests/support/fake-device.ts';
import { CPU, FakeProgram, GPU, HOST, OTHER_GPU } from '../../../tests/support/fake-program.ts';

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

it.each([CPU, OTHER_GPU])('keeps what device %i writes to memory that is on its way to the host', (writer) => {
  const program = new FakeProgram();
  const address = program.usm('device', CPU, 2);
  program.submit(program.queue(GPU), { fill: { to: address, size: 2, value: 1 } });
  program.wait();
  program.submit(program.queue(CPU), { kernel: 'set', args: [address, 2] });
  program.submit(program.queue(writer), { fill: { to: address + 1, size: 1, value: 3 } });
  program.wait();
  program.submit(program.queue(CPU), { copy: { to: HOST, from: address, size: 2 } });
  program.wait();
  expect([...program.bytes(HOST, 2)]).toEqual([2, 3]);
});

it.each([
  ['buffer', { up: 2, down: 0 }],
  ['device', { up: 0, down: 0 }],
  // The host may read what a kernel has written after any wait.
  ['shared', { up: 2, down: 10 }],
])('sends %s memory to a device once, for ten launches with a wait after each', (kind, expected) => {
  const program = new FakeProgram();
  const [queue, gpu, size] = [program.queue(GPU), program.devices[GPU], 8192];
  const buffers = kind === 'buffer' ? [HOST, HOST + size].map((address) => program.buffer(size, address)) : [];
  const addresses = [0, 1].map((index) => buffers[index]?.address ?? program.usm(kind, GPU, size));
  for (let launch = 0; launch < 10; launch++) {
    program.submit(queue, {
      writes: buffers.slice(0, 1),
      reads: buffers.slice(1),
      kernel: 'mix',
      args: [...addresses, size, 1],
    });
    program.wait();
  }
  const written = gpu.moved('write') - fakeImage().constants.bytes.length;
  expect({ up: written / size, down: gpu.moved('read') / size }).toEqual(expected);
});

it('takes shared memory back after the last kernel of a batch that follows pointers', () => {
  const program = new FakeProgram({ trace: true });
  const [queue, link] = [program.queue(GPU), program.usm('shared', GPU, 8)];
  program.words(link, [link + 4]);
  for (let launch = 0; launch < 4; launch++) program.submit(queue, { kernel: 'chase', args: [link] });
  program.wait();
  expect(program.bytes(link + 4, 1)[0]).toBe(4);
  const directions = program.trace().entries.map(({ transfers }) => transfers.map(({ direction }) => direction));
  expect(directions).toEqual([['to-device', 'to-host'], [], [], ['to-host']]);
});
