import fc from 'fast-check';
import { expect, it } from 'vitest';
import { joinCommandLine, splitCommandLine } from './split-command.ts';

it.each([
  ['$ icpx -fsycl a.cpp', ['icpx', '-fsycl', 'a.cpp']],
  ['(base) me@box:~/src$ clang++ a.cpp', ['clang++', 'a.cpp']],
  ['[root@box src]# dpcpp a.cpp # builds', ['dpcpp', 'a.cpp']],
  ['A=cuda:* icpx \\\n  -O2 \\  \r\n> a.cpp', ['A=cuda:*', 'icpx', '-O2', 'a.cpp']],
  [`-Xs "-device skl" -DA='"x y"' -DB=\\"z\\" "a\\"\\n"`, ['-Xs', '-device skl', '-DA="x y"', '-DB="z"', 'a"\\n']],
  ['-Xs “-device skl” -### a#b', ['-Xs', '-device skl', '-###', 'a#b']],
  [`one '' two ""`, ['one', '', 'two', '']],
  ['cc a.cpp&&./a.out;x', ['cc', 'a.cpp', '&&', './a.out', ';', 'x']],
  ['  ', []],
])('splits %j', (text, words) => {
  expect(splitCommandLine(text)).toEqual(words);
});

it('gives back any words that were quoted', () => {
  const word = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...`'"‘’“”\\ \né$#;`) }));
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitCommandLine(joinCommandLine(['cc', ...words]))).toEqual(['cc', ...words]);
    }),
  );
});

it('refuses a quote that is never closed', () => {
  expect(() => splitCommandLine('icpx "a.cpp')).toThrow('this quote is never closed: "a.cpp');
});
