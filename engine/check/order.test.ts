import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Order } from './order.ts';

const step = fc.record({
  after: fc.array(fc.nat(), { maxLength: 3 }),
  queue: fc.nat(1),
  then: fc.constantFrom('go on', 'go on', 'go on', 'wait', 'wait for the queue'),
  awaited: fc.nat(),
});

test('agrees with following every edge and wait', () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
      const order = new Order<undefined>();
      const before: Set<number>[] = [];
      const seen = new Set<number>();
      const closure = (ids: number[]) => ids.flatMap((id) => [id, ...before[id]]);
      let stamp = 1;
      const stamps: number[] = [];
      steps.forEach(({ after, queue, then, awaited }, id) => {
        order.begin({ first: stamp++, actor: undefined, detail: undefined });
        const edges = id === 0 ? [] : after.map((earlier) => earlier % id);
        const actor = order.submit(id, edges, queue);
        before.push(new Set([...seen, ...closure(edges)]));
        stamps.push(stamp);
        const safe = order.begin({ first: stamp++, actor, detail: undefined });
        for (let earlier = 0; earlier < id; earlier++) {
          expect(order.turnAt(stamps[earlier], actor).precedes).toBe(before[id].has(earlier));
          if (stamps[earlier] < safe) expect(before[id]).toContain(earlier);
        }

        if (then === 'wait') order.awaited([order.actor(awaited % (id + 1))], undefined);
        if (then === 'wait for the queue') order.awaitedQueue(queue, undefined);
        const inQueue = steps.slice(0, id + 1).flatMap((each, index) => (each.queue === queue ? index : []));
        for (const each of closure(then === 'go on' ? [] : then === 'wait' ? [awaited % (id + 1)] : inQueue))
          seen.add(each);
        for (let each = 0; each <= id; each++)
          expect(order.precedes(order.actor(each), undefined)).toBe(seen.has(each));
      });
    }),
  );
});
