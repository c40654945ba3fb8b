import { describe, expect, test } from 'vitest';
import { encodeText } from '../../engine/formats/bytes.ts';
import { crashes, expectCrash } from '../support/process-programs.ts';

describe('a crash', () => {
  test.each([
    ['abort', 'abort', 'the program called abort', 134],
    ['assert', 'assertion', "main: Assertion `zero > 0' failed.", 134],
    ['divide', 'trap', 'integer division by zero', 136],
    ['wild', 'trap', 'invalid memory access', 139],
    ['null-call', 'trap', 'null or invalid function pointer', 139],
    ['deep-frames', 'stack-overflow', 'the stack holds 8 MiB', 139],
    ['deep-calls', 'stack-overflow', 'nested too deeply', 139],
    ['large-array', 'stack-overflow', 'the stack holds 8 MiB', 139],
    ['throw', 'uncaught-exception', 'uncaught exception of type std::runtime_error: no luck', 134],
    ['throw-own', 'uncaught-exception', /type physics::Overheated<std::vector<int, std::allocator<int> ?> ?>$/, 134],
    ['library', 'uncaught-exception', 'std::invalid_argument: stoi: no conversion', 134],
    ['noexcept', 'uncaught-exception', /std::logic_error, leaving .* noexcept function: too late/, 134],
    ['thread', 'uncaught-exception', 'runs host code on one thread', 134],
    ['async', 'uncaught-exception', 'runs host code on one thread', 134],
    ['deadlock', 'deadlock', 'this wait can never end', 134],
  ])('names its cause and its line, and loses no output: %s', async (mode, kind, message, exitCode) => {
    const result = await crashes.run(mode);
    expectCrash(result, kind, message, crashes.lineOf(mode), exitCode);
    expect(result.stdout).toBe('before');
  });

  test.each([
    ['memory', /std::bad_alloc.*4 GiB/],
    ['malloc', /10,000 allocations have failed/],
  ])('comes of allocating for ever: %s', async (mode, message) => {
    const { diagnostics, ...result } = await crashes.run(mode);
    expect(diagnostics[0]).toMatchObject({ severity: 'warning', message: expect.stringContaining('heap is full') });
    expectCrash({ ...result, diagnostics: diagnostics.slice(1) }, 'out-of-memory', message, crashes.lineOf(mode), 134);
  });

  test('names the callers too', async () => {
    const [{ notes }] = (await crashes.run('divide')).diagnostics;
    expect(notes).toMatchObject([{ message: 'called from here', location: { line: crashes.lineOf('caller') } }]);
  });

  test('is reported after a write through a null pointer', async () => {
    expectCrash(await crashes.run('null-write'), 'trap', 'wrote through a null pointer', undefined, 139);
  });

  test('is not caused by recursion that a native stack would hold', async () => {
    expect(await crashes.run('deep-enough')).toMatchObject({ ending: 'exited', exitCode: 0 });
  });

  test('is not what exit is: it runs no handler and no local destructor', async () => {
    expect(await crashes.run('exit')).toMatchObject({ ending: 'exited', exitCode: 3, stdout: 'before' });
  });

  test('is what a file that is no executable gives', async () => {
    const result = await crashes.run('exit', { executable: encodeText('#!/bin/sh\n') });
    expect(result.ending).toBe('crashed');
    expect(result.diagnostics[0].kind).not.toBe('internal');
  });
});
