import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Arena, endOf } from './arena.ts';

function arenaFrom(start: number) {
  let top = start;
  const claimPages = (count) => (top + count * 65536 > 2 ** 32 ? undefined : (top += count * 65536) - count * 65536);
  return new Arena({ claimPages });
}

it('gives aligned blocks that never overlap, and is whole again once they are freed', () => {
  const request = fc.record({ size: fc.integer({ min: 1, max: 40 << 20 }), shift: fc.nat(20), frees: fc.boolean() });
  const start = 2 ** 31;
  const property = fc.property(fc.array(request, { maxLength: 20 }), (requests) => {
    const arena = arenaFrom(start);
    const live = [];
    for (const { size, shift, frees } of requests) {
      if (frees && live.length > 0) arena.free(live.splice(size % live.length, 1)[0]);
      const block = arena.allocate(size, 2 ** shift);
      expect(block.size).toBeGreaterThanOrEqual(size);
      expect(block.address % Math.max(128, 2 ** shift)).toBe(0);
      expect(live.filter((other) => other.address < endOf(block) && block.address < endOf(other))).toEqual([]);
      live.push(block);
    }
    for (const block of live) arena.free(block);
    expect(arena.allocate(2 ** 29).address).toBe(start);
  });
  fc.assert(property, { seed: 1 });
});

it('uses the last pages of the address space, and then has no room', () => {
  const arena = arenaFrom(2 ** 32 - 2 * 65536);
  expect(arena.allocate(100_000)?.address).toBe(2 ** 32 - 2 * 65536);
  expect(arena.allocate(100_000)).toBeUndefined();
});
