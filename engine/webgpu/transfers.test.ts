import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitBuffers, openTestDevice, SMALL_BANKS } from '../../tests/support/webgpu.ts';
import { ARENA_FLOOR } from '../runtime/device.ts';

const SIZE = 3000;
const START = ARENA_FLOOR + 4096;

const span = fc.tuple(fc.nat(SIZE), fc.oneof(fc.nat(9), fc.nat(SIZE))).map(([at, size]) => ({
  at,
  size: Math.min(size, SIZE - at),
}));
const step = fc.record({
  kind: fc.constantFrom('write', 'copy', 'fill', 'clear', 'read'),
  span,
  to: fc.nat(SIZE),
  pattern: fc.uint8Array({ minLength: 1, maxLength: 13 }),
});

describe.each([
  ['one bank', {}],
  ['several banks', SMALL_BANKS],
])('with %s', (_, limits) => {
  test('transfers of any alignment match those on an array', async () => {
    const device = await openTestDevice({ limits });
    const memory = new WebAssembly.Memory({ initial: 1 });
    const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30 }), async (steps) => {
      const model = new Uint8Array(SIZE);
      const reads = [];
      const operations = [{ kind: 'reserve', span: { address: START, size: SIZE } }];
      for (const { kind, span, to, pattern } of [...steps, { kind: 'read', span: { at: 0, size: SIZE } }]) {
        const { at, size } = span;
        const target = { address: START + at, size };
        const repeated = (bytes) => Uint8Array.from({ length: size }, (_, index) => bytes[index % bytes.length]);
        if (kind === 'read') {
          const host = new Uint8Array(size);
          reads.push([host, model.slice(at, at + size)]);
          operations.push({ kind, address: target.address, host });
        } else if (kind === 'copy') {
          const destination = Math.min(to, SIZE - size);
          model.copyWithin(destination, at, at + size);
          operations.push({ kind, from: target, to: START + destination });
        } else if (kind === 'write') {
          const host = new Uint8Array(new ArrayBuffer(size + 1), 1);
          host.set(repeated(pattern));
          model.set(host, at);
          operations.push({ kind, address: target.address, host });
        } else {
          const bytes = kind === 'clear' ? Uint8Array.of(0) : pattern;
          model.set(repeated(bytes), at);
          operations.push({ kind: 'fill', span: target, pattern: bytes });
        }
      }
      expect((await device.execute(operations, memory)).failure).toBeUndefined();
      for (const [actual, expected] of reads) expect(Buffer.compare(actual, expected)).toBe(0);
      device.reset();
    });
    await fc.assert(property, { numRuns: 25 });
  }, 120_000);

  test('the mirror keeps its bytes as it widens both ways', async () => {
    const device = await openTestDevice({ limits });
    const memory = new WebAssembly.Memory({ initial: 1 });
    const bytes = Uint8Array.from({ length: 900 }, (_, index) => index * 7);
    new Uint8Array(memory.buffer).set(bytes, 3);
    const reserve = (before, size) => ({ kind: 'reserve', span: { address: START - before, size: before + size } });
    const { failure } = await device.execute(
      [
        reserve(0, 1000),
        { kind: 'write', address: START + 5, host: { address: 3, size: 900 } },
        reserve(0, 2500),
        reserve(0, 4000),
        reserve(701, 4000),
        { kind: 'read', address: START + 5, host: { address: 1001, size: 900 } },
        // What has just been read can be written again in the same submission.
        { kind: 'write', address: START + 2000, host: { address: 1001, size: 900 } },
        { kind: 'read', address: START + 2000, host: { address: 5000, size: 900 } },
      ],
      memory,
    );
    expect(failure).toBeUndefined();
    expect(new Uint8Array(memory.buffer, 5000, 900)).toEqual(bytes);
  });
});

test('more memory than the adapter can address is a memory_allocation failure', async () => {
  const device = await openTestDevice({ limits: SMALL_BANKS });
  const span = { address: START, size: device.description.globalMemoryBytes + 1 };
  const { failure } = await device.execute([{ kind: 'reserve', span }], new WebAssembly.Memory({ initial: 0 }));
  expect(failure.error).toBe('memory_allocation');
  expect(failure.diagnostic.message).toContain('native_cpu');
});

test('a narrower reservation, as follows a failure, loses nothing', async () => {
  const device = await openTestDevice({});
  const host = new Uint8Array(3);
  const outcome = await device.execute(
    [
      { kind: 'reserve', span: { address: START, size: 1 << 20 } },
      { kind: 'write', address: START + 1, host: Uint8Array.of(1, 2, 3) },
      { kind: 'reserve', span: { address: START + 4096, size: 16 } },
      { kind: 'read', address: START + 1, host },
    ],
    new WebAssembly.Memory({ initial: 1 }),
  );
  expect(outcome.failure).toBeUndefined();
  expect([...host]).toEqual([1, 2, 3]);
});

test.each([
  ['larger than the largest buffer', Infinity, [2 ** 30 + 8]],
  ['with no room to grow', 5 << 20, [4 << 20, 5 << 20]],
])('a mirror %s holds its last byte', async (_, mostBytes, sizes) => {
  const device = await openTestDevice({ onDevice: (gpu) => limitBuffers(gpu, () => mostBytes) });
  const [address, host] = [START - (START % 4), new Uint8Array(1)];
  const last = address + sizes.at(-1) - 1;
  const { failure } = await device.execute(
    [
      ...sizes.map((size) => ({ kind: 'reserve', span: { address, size } })),
      { kind: 'write', address: last, host: Uint8Array.of(7) },
      { kind: 'read', address: last, host },
    ],
    new WebAssembly.Memory({ initial: 0 }),
  );
  device.reset();
  expect([failure, host[0]]).toEqual([undefined, 7]);
});
