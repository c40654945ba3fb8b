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
