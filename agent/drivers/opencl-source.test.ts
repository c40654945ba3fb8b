import { expect, test } from 'vitest';
import { refuseDirectives } from './opencl-source.ts';

test.each([
  '#include "a.h"',
  '%:include "a.h"',
  '??=include "a.h"',
  '_Pragma("once")',
  '__asm__(".incbin a")',
  'as\\\nm("")',
  '#pragma OPENCL FP_CONTRACT OFF\r#include "a.h"',
])('refuses %j', (source) => expect(() => refuseDirectives(Buffer.from(source))).toThrow('does not compile'));

test('takes the pragmas that generated code has', () => {
  expect(() =>
    refuseDirectives(Buffer.from('#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nkernel void plasma() {}')),
  ).not.toThrow();
});
