import { expect, test } from 'vitest';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { SYCL_INCLUDE } from '../toolchain/layout.ts';
import { readClangOutput } from './clang-output.ts';

test('a warning in a header keeps its excerpt, and gets a tidy path', () => {
  const { text, diagnostics } = readClangOutput(
    `In file included from src/k.cpp:1:
src/../h.hpp:1:19: warning: non-void function does not return a value [-Wreturn-type]
    1 | inline int hh(){  }
      |                   ^
1 warning generated.
`,
    'compile',
  );
  expect(diagnostics).toMatchObject([{ severity: 'warning', locations: [{ file: 'h.hpp', line: 1, column: 19 }] }]);
  expect(text.split('\n')).toEqual([
    'In file included from src/k.cpp:1:',
    expect.stringMatching(/^h\.hpp:1:19: warning/),
    '    1 | inline int hh(){  }',
    '      |                   ^',
    '',
  ]);
});

test("a static_assert of ours moves to the user's line, without the trail of templates", () => {
  const { text } = readClangOutput(
    `/.syclpad/sycl/sycl/detail/launch.hpp:9:3: error: static assertion failed due to requirement 'f<int>': capture by value
    9 |   static_assert(f<T>, "capture by value");
/.syclpad/sycl/sycl/handler.hpp:40:5: note: in instantiation of function template specialization 'launch<int>' requested here
   40 |     launch(k);
main.cpp:12:7: note: in instantiation of function template specialization 'parallel_for<int>' requested here
   12 |     h.parallel_for(n, k);
`,
    'compile',
  );
  expect(text).toBe('main.cpp:12:7: error: capture by value\n   12 |     h.parallel_for(n, k);\n');
});

test('an #error in a header of ours is located at the include', () => {
  const output = 'In file included from main.cpp:3:\n/.syclpad/sycl/oneapi/dpl/algorithm:2:2: error: "not available"\n';
  expect(readClangOutput(output, 'compile').diagnostics[0].locations).toEqual([
    { file: 'main.cpp', line: 3, column: 1 },
  ]);
});

test("the linker's errors name the object, not its scratch folder", () => {
  const { diagnostics } = readClangOutput('wasm-ld: error: /.syclpad/tmp/0/a.o: undefined symbol: f()\n', 'link');
  expect(diagnostics).toMatchObject([{ kind: 'link', message: 'a.o: undefined symbol: f()', locations: [] }]);
});

test.each([
  ['error: unexpected character <U+201C>', 'curly quote: type " in its place'],
  ['error: character <U+200B> not allowed in an identifier', 'invisible character: delete it'],
  [
    'warning: treating Unicode character as whitespace [-Wunicode-whitespace]',
    'non-breaking space: type a plain space',
  ],
])('%s says what to type', (message, advice) => {
  expect(readClangOutput(`a.cpp:1:2: ${message}\n`, 'compile').diagnostics[0].notes[0].message).toContain(advice);
});

test("any output gives diagnostics in the user's files alone", async () => {
  const output = `In file included from a.cpp:1:
${SYCL_INCLUDE}/a.hpp:1:19: error: static assertion failed due to requirement 'a': b
    1 | int a;
a.cpp:2:3: note: in instantiation of 'unsigned long' [-Wconstant-conversion]
wasm-ld: error: c <U+00A0>
2 errors generated.
`;
  await fuzz("clang's messages", textsLike([output]), { runs: 500 }, (text) => {
    const files = readClangOutput(text, 'compile').diagnostics.flatMap(({ locations }) =>
      locations.map(({ file }) => file),
    );
    expect(files.filter((file) => file.startsWith(`${SYCL_INCLUDE}/`))).toEqual([]);
  });
});
