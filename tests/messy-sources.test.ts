/** Sources as editors save them, through the driver, as the command gives them. */
import { describe, expect, test } from 'vitest';
import type { Diagnostic } from '../engine/diagnostic.ts';
import { build, run } from './support/programs.ts';

const HEADER = '/* été */\t[[deprecated]] inline int one() { return 1; }\n';
/** The compiler marks its first line, and the checker its kernel. */
const RACY = `/* é */ #warning first
#include <sycl/sycl.hpp>
#include "l'été 1.hpp"
int main() {
\tsycl::queue q;
\tint *p = sycl::malloc_shared<int>(1, q);
\tq.parallel_for(2, [=](sycl::id<1> i) { /* déjà\tvu */ *p = i; }).wait();
\tsycl::free(p, q);
\t/* ç */ std::printf("é %d", one());
}
`;
const RECURSIVE = `#include <sycl/sycl.hpp>
/* é😀 */\tint f(int n) { return n ? f(n - 1) : 0; }
int main() { sycl::queue{}.single_task([] { f(1); }); }`;

const crlf = (text: string) => text.replaceAll('\n', '\r\n');
const FORMS = {
  'CRLF and a byte-order mark': (text: string) => Buffer.from(`\uFEFF${crlf(text)}`),
  'UTF-16LE': (text: string) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le'),
  'UTF-16BE without a mark': (text: string) => Buffer.from(text, 'utf16le').swap16(),
  'Latin-1': (text: string) => Buffer.from(text, 'latin1'),
};

/** Each diagnostic's kind and file, and the first characters at its column. */
function marks(diagnostics: readonly Diagnostic[], text: string) {
  return diagnostics.map(({ kind, locations: [{ file, line, column }] }) => {
    const bytes = Buffer.from(text.split('\n')[line - 1]);
    return `${kind} in ${file} at ${bytes.subarray(column - 1, column + 2)}`;
  });
}

async function expectRacy(name: string, save: (text: string) => string | Uint8Array) {
  const built = await build({ [name]: save(RACY), "l'été 1.hpp": save(HEADER) }, name.endsWith('.cpp') ? [] : [name], {
    check: true,
  });
  const { stdout, diagnostics } = await run(built);
  expect(stdout).toBe('é 1');
  expect(marks([...built.diagnostics, ...diagnostics], RACY)).toEqual([
    `compile in ${name} at war`,
    `compile in ${name} at one`,
    `data-race in ${name} at = i`,
  ]);
}

describe('a source runs, and is marked in the right columns,', () => {
  test.each(Object.entries(FORMS))('in %s', (_, save) => expectRacy('mon été (1).dp.cpp', save));
  test('without a final newline', () => expectRacy('a b.cxx', (text) => text.trimEnd()));
});

test('a restriction is marked in the right column', async () => {
  const { diagnostics } = await build({ 'é.cc': FORMS['UTF-16LE'](RECURSIVE) }, ['é.cc']);
  expect(marks(diagnostics, RECURSIVE)).toEqual(['recursion in é.cc at f(n']);
});

test("a slide's quotes and spaces are named, in Windows's encoding too", async () => {
  const { log } = await build({ 'a.cpp': Buffer.from('int\xa0a = sizeof(\x93b\x94);', 'latin1') });
  expect(log).toMatch(/a\.cpp:1:4: warning[^]*non-breaking space[^]*a\.cpp:1:17: error[^]*curly quote: type "/);
});

test('an empty source fails at the link, and not in its run', async () => {
  expect(await build('')).toMatchObject({
    succeeded: false,
    log: expect.stringContaining("undefined reference to 'main'"),
  });
});
