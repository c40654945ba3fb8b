import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LITTLE_MEMORY, useCommand } from '../support/command.ts';
import { SLOW_TESTS } from '../support/programs.ts';

const { folder, write, report, syclpad } = useCommand();

describe('past a limit, with little time and memory', () => {
  const capped = (line: string) => syclpad(line, LITTLE_MEMORY);
  const refusal = (message: string | RegExp) => ({ status: 1, stderr: expect.stringMatching(message) });

  it('code that has no end, or is nested or repeated too often, is refused', () => {
    const sources = {
      'template.cpp': ['template <int N> int a = a<N + 1>; int b = a<0>;', 'exceeded maximum depth of 1024'],
      'calls.cpp': ['constexpr int f() { return f(); } constexpr int a = f();', 'maximum depth of 512 calls'],
      'loop.cpp': ['constexpr int f(int n) { while (n) {} return 0; } constexpr int a = f(1);', 'maximum step limit'],
      'self.cpp': ['#include "self.cpp"', '#include nested too deeply'],
      'deep.cpp': [`int a = ${'!'.repeat(200_000)}1;`, 'it ran out of stack'],
      'noisy.c': [`void f(int a) {${'a == 1;\n'.repeat(600)}}`, '100 more warnings are not shown'],
      'large.cpp': [' '.repeat(33 << 20), 'has 33 MiB, and a source or a header may have 32 MiB'],
    };
    for (const [name, [text]] of Object.entries(sources)) write(name, text);
    const { status, stderr } = capped(`cc -c ${Object.keys(sources).join(' ')}`);
    expect(
      Object.values(sources)
        .filter(([, message]) => !stderr.includes(message))
        .map(([, message]) => message),
    ).toEqual([]);
    expect(status).toBe(1);
  });

  it('a build that would take years is stopped, and reported', () => {
    write('twice.c', '#if __INCLUDE_LEVEL__ < 60\n#include "twice.c"\n#include "twice.c"\n#endif\n');
    expect(capped('cc -c --build-time-limit 2 --report report.json twice.c')).toMatchObject(refusal('more than 2 s'));
    expect(report()).toMatchObject({ exitCode: 1, diagnostics: [{ kind: 'limit' }] });
  });

  it.runIf(SLOW_TESTS)('a macro and an array that fill the memory are refused', () => {
    write('bomb.c', `#define A(x) ${'x '.repeat(16)}\n#define B(x) A(A(A(A(x))))\nint a = 0 B(B(+1));`);
    write('array.c', 'char a[1 << 30] = {1};');
    expect(capped('cc -c bomb.c')).toMatchObject(refusal('it ran out of memory'));
    expect(capped('cc -c array.c')).toMatchObject(refusal('wrote more than 256 MiB'));
  });

  it('a file that is too large, or has no end, is not read', () => {
    write('huge.o', '');
    truncateSync(join(folder, 'huge.o'), 2 ** 31);
    for (const line of ['inspect huge.o', 'cc huge.o', 'inspect /dev/zero']) {
      expect(capped(line)).toMatchObject(refusal('256 MiB'));
    }
  });
});
