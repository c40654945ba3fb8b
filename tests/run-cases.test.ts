import { describe, expect, test } from 'vitest';
import { build, buildCase, casesIn, chosenCases, DEVICES, run } from './support/programs.ts';

describe.each(casesIn('run'))('$name', ({ name, source, expected }) => {
  const isChosen = chosenCases().some((chosen) => chosen.name === name);

  test.each(isChosen ? DEVICES : ['native_cpu'])('gives the output of DPC++ on %s', async (device) => {
    const result = await run(await buildCase(name, source), device);
    expect(result.diagnostics).toEqual([]);
    expect(result.stdout).toBe(expected());
    expect(result.exitCode).toBe(0);
    expect(result.launches.filter(({ backend, simulated }) => backend !== device || simulated)).toEqual([]);
  });

  // Here, where the driver still has the front end's work.
  test.runIf(isChosen)('gives no finding under the checker', async () => {
    const result = await run(await build({ [name]: source }, [], { check: true }));
    expect(result.diagnostics).toEqual([]);
    expect(result.stdout).toBe(expected());
  });
});
