import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { timeParts } from '../runtime/schedule/timing.ts';
import { layOutGraph } from './graph-layout.ts';
import { delinearize, product, SpacePlane, workItemOf } from './index-space.ts';
import { pictureOf } from './launch-picture.ts';

const link = (from, to) => ({ from, to, kind: 'dependency', label: 'event' });
const sizesOf = (count) => Array.from({ length: count }, (_, node) => ({ width: 200, height: 26 + (node % 3) * 20 }));
const contains = (box, { x, y }) => Math.abs(x - box.x) < box.width / 2 && Math.abs(y - box.y) < box.height / 2;

describe('a task graph', () => {
  it.each([
    ['small', 12],
    ['large', 410],
  ])('that is %s has boxes that stay apart, and links that go down and round them', (_, count) => {
    const pairs = fc.uniqueArray(fc.tuple(fc.nat(count - 2), fc.integer({ min: 1, max: 8 })), {
      selector: String,
      maxLength: 2 * count,
      size: 'max',
    });
    const check = (skips) => {
      const links = skips.map(([from, skip]) => link(from, from + skip)).filter(({ to }) => to < count);
      const { boxes, routes, width, height } = layOutGraph(sizesOf(count), links);
      const overlap = (a, b) => a !== b && contains({ ...a, width: a.width + b.width, height: a.height + b.height }, b);
      expect(boxes.filter((box) => boxes.some((other) => overlap(box, other)))).toEqual([]);
      expect(boxes.every((box) => contains({ x: width / 2, y: height / 2, width, height }, box))).toBe(true);
      const isClear = (point, index, points) =>
        point.y >= (points[index - 1]?.y ?? 0) &&
        !boxes.some((box) => contains({ ...box, height: box.height - 0.01 }, point));
      expect(routes.filter(({ points }) => !points.every(isClear))).toEqual([]);
    };
    fc.assert(fc.property(pairs, check), { numRuns: 8 });
  });

  it.each([
    ['a chain', (node) => link(node, node + 1)],
    ['a fan out', (node) => link(0, node + 1)],
    ['a fan in', (node) => link(node, 9999)],
  ])('of 10,000 commands in %s stays narrow', (_, linkOf) => {
    const { width, routes } = layOutGraph(
      sizesOf(10_000),
      Array.from({ length: 9999 }, (_, node) => linkOf(node)),
    );
    expect([width < 1600, routes.length]).toEqual([true, 9999]);
  });
});

describe('an index space', () => {
  const dimension = fc.record({ groups: fc.integer({ min: 1, max: 4 }), size: fc.integer({ min: 1, max: 7 }) });
  const spaces = fc
    .tuple(fc.array(dimension, { minLength: 1, maxLength: 3 }), fc.boolean())
    .map(([dimensions, hasGroups]) => ({
      global: dimensions.map(({ groups, size }) => groups * size),
      local: hasGroups ? dimensions.map(({ size }) => size) : undefined,
    }));

  it('has each work-item in one cell, with its own sub-group, and nothing in the others', () => {
    const check = (space) => {
      const plane = new SpacePlane(space, 4);
      const found = [];
      for (let y = -1; y <= plane.height; y++) {
        for (let x = -1; x <= plane.width; x++) {
          const item = plane.itemAt(x, y);
          if (item === undefined) continue;
          const { group } = workItemOf(space, 4, item);
          const cell = plane.cellOf(item);
          found.push(cell.x === x && cell.y === y && (!group || group.subGroup === plane.subGroupOf(item)));
        }
      }
      expect(found).toEqual(new Array(product(space.global)).fill(true));
    };
    fc.assert(fc.property(spaces, check), { numRuns: 60 });
  });

  it.each([
    [{ global: [2 ** 32 - 1] }],
    [{ global: [2 ** 31], local: [256] }],
    [{ global: [65_535, 65_535] }],
    [{ global: [2048, 1024, 1024], local: [4, 8, 8] }],
  ])('%j is laid out as a whole, to its last work-item', (space) => {
    const plane = new SpacePlane(space, 32);
    const last = product(space.global) - 1;
    const { x, y } = plane.cellOf(last);
    expect(plane.itemAt(x, y)).toBe(last);
    expect(delinearize(last, space.global)).toEqual(space.global.map((size) => size - 1));
    expect(Math.abs(Math.log2(plane.width / plane.height))).toBeLessThan(2);
  });

  it('numbers sub-groups along the last dimension first, and steps across the gaps between sheets', () => {
    expect(workItemOf({ global: [32, 48], local: [8, 16] }, 32, 11 * 48 + 20).group).toEqual({
      id: [1, 1],
      localId: [3, 4],
      subGroup: 1,
      lane: 20,
    });
    const plane = new SpacePlane({ global: [4, 8, 8] }, 32);
    const step = (item, x, y) => plane.neighbourOf(item, { x, y });
    expect([step(7, 1, 0), step(64, -1, 0), step(56, 0, 1), step(0, -1, 0), step(255, 0, 1)]).toEqual([
      64, 7, 128, 0, 255,
    ]);
  });

  it("marks a finding's work-items, once each, in the space that the program states", () => {
    const groups = { space: { global: [2, 2], local: [1, 1] }, stated: { global: [4, 8], local: [2, 4] } };
    expect(
      pictureOf(groups, [
        [2, 5],
        [2, 5],
        [4, 0],
      ]),
    ).toEqual({ form: 'hierarchical', space: groups.stated, marks: [21] });
    const reduction = { space: { global: [250] }, stated: { global: [10, 100] } };
    expect(pictureOf(reduction, [[9, 7]])).toEqual({ form: 'reduction', space: reduction.stated, marks: [907] });
  });
});

it("gives a batch's transfers equal shares of the time that compiling and launches leave", () => {
  const batch = { started: 100, ended: 120 };
  expect(timeParts([false, true, false], { launchMs: [4], prepareMs: 10 }, batch)).toEqual([
    { started: 110, ended: 113, timing: 'share' },
    { started: 113, ended: 117, timing: 'duration' },
    { started: 117, ended: 120, timing: 'share' },
  ]);
  const launchStarts = [105, 9999].map((ms) => performance.timeOrigin + ms);
  const measured = timeParts([true, true, true], { launchMs: [1, 2], launchStarts }, batch);
  expect(measured.map(({ started, timing }) => [Math.round(started), timing])).toEqual([
    [105, 'measured'],
    [118, 'measured'],
  ]);
});
