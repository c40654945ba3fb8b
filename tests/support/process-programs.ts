/** The programs of cases/process, and what the tests of a running program share. */
import { afterAll, expect } from 'vitest';
import { createNodeRunner } from '../../workers/node/runner.ts';
import { build, casesIn, run, sharedRunner } from './programs.ts';

/** It is built once, and does what its first argument names. */
function program(name: string) {
  const { source } = casesIn('process').find((each) => each.name === name);
  let built;
  return {
    lineOf: (mark: string) => source.split('\n').findIndex((line) => line.endsWith(`// ${mark}`)) + 1,
    run: async (
      mode: string,
      { device = 'native_cpu', runner = sharedRunner(), stopWhen = undefined, ...request } = {},
    ) => run(await (built ??= build(source)), device, { args: ['a.out', mode], ...request }, { runner, stopWhen }),
  };
}

export const crashes = program('crashes.cpp');
export const system = program('system.cpp');
export const posix = program('posix.cpp');
export const barriers = program('barriers.cpp');
export const kernels = program('kernels.cpp');

/** Gives a function that makes runners, which end with the test file. */
export function useRunners() {
  const runners = [];
  afterAll(() => Promise.all(runners.map((runner) => runner.dispose())));
  return (platform) => {
    runners.push(createNodeRunner(platform));
    return runners.at(-1);
  };
}

export function expectCrash(
  result,
  kind: string,
  message: string | RegExp,
  line: number | undefined,
  exitCode: number,
) {
  expect(result.diagnostics).toHaveLength(1);
  const [diagnostic] = result.diagnostics;
  expect(diagnostic.message).toMatch(message);
  expect(diagnostic.kind).toBe(kind);
  expect(diagnostic.locations).toMatchObject(line === undefined ? [] : [{ file: 'main.cpp', line }]);
  expect(result).toMatchObject({ ending: 'crashed', exitCode });
}
