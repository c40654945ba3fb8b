import { expect, test } from 'vitest';
import { kernelLabel } from './kernel-label.ts';

test.each([
  ['_ZTS6Square', 'Square'],
  ['_ZTSN3app3AddE', 'app::Add'],
  ['_ZTSN12_GLOBAL__N_13AddE', 'Add'],
  ['_ZTSZ4mainE6Square', 'Square'],
  ['_ZTSZZ4mainENKUlRN4sycl3_V17handlerEE_clES2_E7TreeSum', 'TreeSum'],
  ['_ZTSZ4mainEUlvE_', 'lambda at a.cpp:7'],
  ['_ZTSZZ4mainENKUlRN4sycl3_V17handlerEE0_clES2_EUlNS0_2idILi2EEEE_', 'lambda at a.cpp:7'],
  ['_ZTS3AddIfE', '_ZTS3AddIfE'],
  ['_ZTSN4sycl6detail14reduction_foldIZ4mainiPPcE6StripsEE', 'reduction_fold<Strips>'],
  ['_ZTSN4sycl6detail14reduction_foldI3AddIfEEE', 'reduction_fold<…>'],
])('labels %s', (name, label) => {
  expect(kernelLabel({ name, location: { file: 'a.cpp', line: 7, column: 1 } })).toBe(label);
});
