import { expect, test } from 'vitest';
import { DawnDevice } from './dawn-device.ts';

/** Stands in for the child process, with a device that can only read and write. */
function fakeChild(deviceBytes: number) {
  const mirror = new Uint8Array(deviceBytes);
  let reads;
  return {
    mirror,
    send({ operations }) {
      reads = [];
      for (const { kind, address, host } of structuredClone(operations)) {
        if (kind === 'write') mirror.set(host, address);
        else reads.push(mirror.slice(address, address + host.size));
      }
    },
    nextMessage: async () => ({ outcome: { launchMs: [] }, reads }),
  };
}

test('a write sends on what an earlier read of the same submission brought', async () => {
  const child = fakeChild(4);
  const host = new Uint8Array(2);
  child.mirror.set([5, 6]);
  const operations = [
    { kind: 'read', address: 0, host },
    { kind: 'write', address: 2, host },
  ];
  await new DawnDevice({}, child).execute(operations, undefined);
  expect([...child.mirror]).toEqual([5, 6, 5, 6]);
});

test('a transfer larger than a message arrives whole', async () => {
  const size = (33 << 20) + 3;
  const memory = new WebAssembly.Memory({ initial: 1100 });
  const source = Buffer.from(memory.buffer, 1, size).fill('pattern');
  const operations = [
    { kind: 'write', address: 9, host: { address: 1, size } },
    { kind: 'read', address: 9, host: { address: size + 1, size } },
  ];
  await new DawnDevice({}, fakeChild(size + 9)).execute(operations, memory);
  expect(Buffer.from(memory.buffer, size + 1, size).equals(source)).toBe(true);
});

test('the death of the process is a failure that the program can catch', async () => {
  const child = { send() {}, nextMessage: () => Promise.reject(new Error('it ended')) };
  const { failure } = await new DawnDevice({}, child).execute([{ kind: 'copy' }], undefined);
  expect(failure).toMatchObject({ error: 'runtime', diagnostic: { kind: 'device-lost', message: 'it ended' } });
});
