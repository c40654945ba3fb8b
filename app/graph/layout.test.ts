import { expect, test } from 'vitest';
import { Driver } from '../../engine/driver/build.ts';
import { foldLibraries } from '../../engine/driver/graph/fold.ts';
import { readPhases } from '../../engine/driver/graph/read-phases.ts';
import { memoryFiles } from '../../engine/toolchain/files.ts';
import { isDrawable, layOut, NODE_HEIGHT, NODE_WIDTH } from './layout.ts';

test.each([
  ['a.cpp', 1],
  ['a.cpp b.cpp -fsycl-targets=nvptx64-nvidia-cuda,spir64', 2],
  ['a.cpp b.cpp -c', 0],
])('lays out the graph of %s in lanes', async (command, libraryGroups) => {
  const driver = new Driver(() => Promise.reject(new Error('a listing needs no toolchain')));
  const files = memoryFiles(['a.cpp', 'b.cpp'].map((name) => [name, '']));
  const { graph } = await driver.build(['-fsycl', '-ccc-print-phases', ...command.split(' ')], files);
  const { steps, edges, lanes } = layOut(foldLibraries(graph));

  expect(steps.flatMap(({ actions }) => actions).sort((a, b) => a.id - b.id)).toEqual(graph);
  expect(steps.filter(({ actions }) => actions[0].isDeviceLibrary)).toHaveLength(libraryGroups);
  expect(edges).not.toEqual([]);
  for (const step of steps) {
    const covers = ({ x, y }: { x: number; y: number }, reach: number) =>
      Math.abs(x - step.x) < reach && Math.abs(y - step.y) < NODE_HEIGHT;
    expect(steps.filter((other) => covers(other, NODE_WIDTH))).toEqual([step]);
    expect(edges.flatMap(({ route }) => route.slice(1, -1)).filter((bend) => covers(bend, NODE_WIDTH / 2))).toEqual([]);
    const around = lanes.filter(({ x, width }) => Math.abs(x - step.x) < width / 2);
    expect(around.map(({ name }) => name)).toEqual([step.actions[0].lane]);
  }
});

test('declines a graph whose layout would hold up the page', () => {
  const chain = (length: number) =>
    Array.from({ length }, (_, id) => `${id}: linker, {${id > 0 ? `0, ${id - 1}` : ''}}, ir`).join('\n');
  const drawable = (length: number) => isDrawable(foldLibraries(readPhases(chain(length)).graphs[0]));
  expect([drawable(20), drawable(1000)]).toEqual([true, false]);
});
