import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { BuildResult } from '../engine/driver/result.ts';
import { build, casesIn, REPOSITORY, run } from './support/programs.ts';

const CHECK = { check: true };
const WARNINGS = ['leak', 'lane-out-of-range'];

function marksIn(source: string, firstLine = 1) {
  return source.split('\n').flatMap((text, index) => {
    const kind = /\/\/ expect: ([\w-]+)/.exec(text)?.[1];
    return kind ? [{ kind, line: firstLine + index }] : [];
  });
}

/** Findings of the marked kind alone, which between them name every marked line. */
function expectMarked(diagnostics, marks: ReturnType<typeof marksIn>, file: string) {
  const found = diagnostics.filter(({ severity }) => severity !== 'note');
  const text = found.map(({ message, locations }) => `${locations[0]?.line}: ${message}`).join('\n');
  expect(new Set(found.map(({ kind }) => kind)), text).toEqual(new Set(marks.map(({ kind }) => kind)));
  const lines = found.flatMap(({ locations }) =>
    locations.filter((each) => each.file === file).map(({ line }) => line),
  );
  expect(lines, text).toEqual(expect.arrayContaining(marks.map(({ line }) => line)));
  for (const { kind, severity, finding } of found) {
    expect(severity).toBe(WARNINGS.includes(kind) ? 'warning' : 'error');
    expect(finding.count).toBeGreaterThan(0);
  }
}

test.each(casesIn('check'))('$name gives its kind at its marked lines', async ({ name, source }) => {
  const { diagnostics } = await run(await build({ [name]: source }, [], CHECK));
  expectMarked(diagnostics, marksIn(source), name);
});

describe.each(casesIn('check-scenes'))('$name', ({ name, source }) => {
  const header = readFileSync(join(REPOSITORY, 'tests/cases/check-scenes/scene.hpp'), 'utf8');
  let built: Promise<BuildResult> | undefined;
  const scenes = Array.from(source.matchAll(/^SCENE\((\w+)\) \{\n.*?^\}/gms), ({ 0: text, 1: scene, index }) => ({
    scene,
    marks: marksIn(text, source.slice(0, index).split('\n').length),
  }));

  test.each(scenes)('$scene', async ({ scene, marks }) => {
    built ??= build({ [name]: source, 'scene.hpp': header }, ['-w'], CHECK);
    const { diagnostics } = await run(await built, 'native_cpu', { args: ['a.out', scene] });
    expectMarked(diagnostics, marks, name);
  });
});

describe('a checked run', () => {
  const source = `#include <sycl/sycl.hpp>
int main(int count, char **) {
  sycl::queue q{sycl::gpu_selector_v};
  int *values = sycl::malloc_shared<int>(count > 1 ? 1 << 28 : 4, q);
  q.parallel_for(sycl::range{2, 5}, [=](sycl::id<2> i) { values[i[0]] = i[1]; }).wait();
  sycl::free(values, q);
}`;

  test('simulates the GPU, and names the count, the command, the allocation and the work-items', async () => {
    const { diagnostics, launches } = await run(await build(source, [], CHECK), 'webgpu');
    expect(launches).toMatchObject([{ backend: 'webgpu', simulated: true }]);
    const workItems = [
      { command: 1, globalId: [0, 1] },
      { command: 1, globalId: [0, 0] },
    ];
    expect(diagnostics.map(({ finding }) => finding)).toEqual([{ count: 8, commands: [1], allocation: 1, workItems }]);
  });

  test('refuses an allocation whose shadow cannot fit, where it is made', async () => {
    const { diagnostics, launches } = await run(await build(source, [], CHECK), 'webgpu', { args: ['a.out', 'huge'] });
    expect(diagnostics).toMatchObject([{ kind: 'check-limit', locations: [{ line: 4 }] }]);
    expect(launches).toEqual([]);
  });

  test('cannot be linked from an object without probes', async () => {
    const object = (await build(source, ['-c'])).outputs.get('main.o');
    expect((await build({ 'main.o': object }, ['main.o'], CHECK)).log).toContain('was compiled without --check');
  });
});
