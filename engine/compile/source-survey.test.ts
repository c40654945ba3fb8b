import { expect, test } from 'vitest';
import { memoryFiles } from '../toolchain/files.ts';
import { surveySource } from './source-survey.ts';

function mentions(source: string, flags: string): boolean {
  const files = memoryFiles([
    ['a.cpp', source],
    ['lib/b.h', '#ifdef DEVICE\n#endif'],
  ]);
  return surveySource(files, 'a.cpp', flags.split(' ')).mentions('DEVICE');
}

test.each([
  ['#include "lib/b.h"', ''],
  ['#include <b.h>', '-Ilib'],
  ['#include <b.h>', '-idirafter lib'],
  ['', '-include lib/b.h'],
  ['', '-imacros lib/b.h'],
  ['#if ON\n#endif', '-DON=DEVICE'],
  ['#define HEADER "lib/b.h"\n#include HEADER', ''],
])('a macro is found from %j with the flags %j', (source, flags) => expect(mentions(source, flags)).toBe(true));

test('a header that nothing includes does not count', () => expect(mentions('#include <b.h>', '')).toBe(false));
