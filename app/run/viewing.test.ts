import { expect, it } from 'vitest';
import { ScrollAxis } from './memory/scroll-axis.ts';
import { View } from './stage/camera.ts';

const inset = { left: 10, top: 0, right: 0, bottom: 0 };
const scene = { world: { width: 80_000, height: 50_000 }, zooms: 'both', maxScale: 96, inset };
const size = { width: 810, height: 600 };

it('shows a whole drawing at first, zooms about a pixel, and stays within its limits', () => {
  const whole = new View(scene, size);
  expect(whole.visible).toEqual({ x: 0, y: -5000, width: 80_000, height: 60_000 });
  const pixel = { x: 210, y: 300 };
  const near = new View(scene, size, whole.zoomed(1e9, pixel));
  expect([near.camera.scale, near.toWorld(pixel)]).toEqual([96, whole.toWorld(pixel)]);
  expect(new View(scene, size, near.panned(-1e12, 0)).camera.x).toBe(0);
  expect(new View(scene, size, near.zoomed(0, pixel)).camera).toEqual(whole.camera);
});

it('moves only to reveal what is out of view', () => {
  const view = new View(scene, size, { x: 100, y: 100, scale: 1 });
  expect(view.revealing({ x: 200, y: 200, width: 10, height: 10 })).toEqual(view.camera);
  expect(view.revealing({ x: 200, y: 5000, width: 10, height: 10 })).toEqual({ x: 100, y: 4705, scale: 1 });
});

it('scrolls to every one of more rows than a browser could lay out', () => {
  const axis = new ScrollAxis(4 << 20, 24, 480);
  for (const row of [0, 1, 21, 3_000_001, (4 << 20) - 1]) {
    expect(axis.shownAt(Math.round(axis.revealing(row, 0))).slice(0, 20)).toContain(row);
  }
  expect(new ScrollAxis(3, 24, 480).shownAt(0)).toEqual([0, 1, 2]);
});
