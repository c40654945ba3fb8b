import { expect, it } from 'vitest';
import { variableAround } from './variable-name.ts';

it.each([
  ['sycl::buffer<float, 2> |grid(data, size);', 'grid'],
  ['buffer a{x}, |b{y};', 'b'],
  ['std::vector<int, Shared> |v(8, q);', 'v'],
  ['float *p = |sycl::malloc_shared<float>(n, q);', 'p'],
  ['int *a = f(), *b = |malloc_device<int>(n, q);', 'b'],
  ['auto p = static_cast<int *>(|sycl::malloc_host(64, q));', 'p'],
  ['p = (int *)|malloc_host(64, q);', 'p'],
  ['auto b = |buffer(v);', 'b'],
  ['return |malloc_device(n, q);', undefined],
  ['all.push_back(|sycl::malloc_device<int>(n, q));', undefined],
  ['if (n == |malloc_device(n, q))', undefined],
  ['rows[i] = |malloc_device<int>(n, q);', undefined],
])('finds the variable in %s', (line, variable) => {
  expect(variableAround(...line.split('|'))).toBe(variable);
});
