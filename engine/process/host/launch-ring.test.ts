import { expect, test } from 'vitest';
import { Doorbell } from '../channels/doorbell.ts';
import { LaunchRing } from './launch-ring.ts';

const launch = (kernel, units, unitsPerChunk, isBrief = false) => ({ kernel, units, unitsPerChunk, isBrief });

function twoThreads() {
  const ended = Doorbell.create(true);
  const ring = LaunchRing.create(ended, true);
  return { ended, ring, other: new LaunchRing(ring.buffers) };
}

test('a launch opens only when every chunk of the one before has ended', () => {
  const { ring, other, ended } = twoThreads();
  const chunks = [];
  const note = ({ kernel }, first, count) => chunks.push([kernel, first, count]);
  ring.publish(0, launch(7, 5, 2));
  ring.publish(1, launch(8, 1, 1));
  ring.runChunk((...chunk) => {
    note(...chunk);
    while (other.runChunk(note));
    expect(chunks).toHaveLength(3);
    expect(ring.duration(0)).toBeUndefined();
  });
  expect(ended.rings).toBe(1);
  expect(ring.duration(0)).toBeGreaterThanOrEqual(0);
  while (other.runChunk(note));
  expect(chunks.join(' ')).toBe('7,0,2 7,2,2 7,4,1 8,0,1');
});

test('a brief launch wakes nobody, but a long one behind it does', () => {
  const { ring } = twoThreads();
  ring.publish(0, launch(0, 1, 1, true));
  expect(ring.workArrived.rings).toBe(0);
  ring.publish(1, launch(0, 1, 1));
  const rings = ring.workArrived.rings;
  ring.runChunk(() => undefined);
  expect(ring.workArrived.rings).toBe(rings + 1);
});

test('the largest range is covered', () => {
  const { ring } = twoThreads();
  const counts = [];
  ring.publish(0, launch(0, 2 ** 32 - 1, 2 ** 31));
  while (ring.runChunk((_, _first, count) => counts.push(count)));
  expect(counts).toEqual([2 ** 31, 2 ** 31 - 1]);
});

test('launch numbers wrap around', () => {
  const { ring } = twoThreads();
  const count = 2 ** 20 + 300;
  let inOrder = 0;
  for (let number = 0; number < count; number++) {
    ring.publish(number, launch(number, 1, 1, true));
    while (ring.runChunk(({ kernel }) => (inOrder += Number(kernel === number))));
  }
  expect(inOrder).toBe(count);
}, 60_000);

test('the first trap stops the ring', () => {
  const { ring, other } = twoThreads();
  ring.publish(0, launch(0, 4, 1));
  other.recordTrap({ message: 'first', offsets: [3] });
  other.recordTrap({ message: 'second', offsets: [] });
  expect(ring.trap).toEqual({ message: 'first', offsets: [3] });
  expect(ring.available).toBeUndefined();
});
