/** How device code is cut out of sources, judged and linked. */
import { describe, expect, test } from 'vitest';
import { ByteReader } from '../engine/formats/bytes.ts';
import { readExecutable } from '../engine/formats/executable.ts';
import { readSections } from '../engine/formats/wasm-sections.ts';
import { build, DEVICES, executableOf, run } from './support/programs.ts';

/** The kernel's body is on line 6, after one line of `declarations`. */
const program = (declarations: string, body: string) => `#include <sycl/sycl.hpp>
${declarations}
int main() {
  sycl::queue q; int *p = sycl::malloc_shared<int>(4, q); p[0] = 3;
  q.single_task([=] {
    ${body}
  }).wait();
  std::cout << p[0] << "\\n";
}`;

const errorsOf = (built) =>
  built.diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ kind, locations }) => [kind, locations[0]?.line]);

describe('restrictions', () => {
  test.each([
    ['std::vector', '', 'std::vector<int> v(p[0]); p[0] = v[1];', 'allocation', 6],
    ['malloc', '', 'p[0] = malloc(4) != nullptr;', 'allocation', 6],
    ['std::cout', '', 'std::cout << p[0];', 'mutable-global', 6],
    ['a static local', '', 'static int calls; p[0] = ++calls;', 'mutable-global', 6],
    [
      'a constant that points at a variable',
      'int n; int *const table[] = {&n, &n};',
      'p[0] = *table[p[0] & 1];',
      'mutable-global',
      6,
    ],
    ['a const that is set at run time', 'const int seed = rand();', 'p[0] = seed;', 'mutable-global', 6],
    ['printf', '', 'printf("%d", p[0]);', 'undefined-function', 6],
    ['a throw inside the standard library', '', 'std::array<int, 2> a{}; p[0] = a.at(p[0]);', 'exception', 6],
    [
      'a try block',
      'inline int f(int x) { return x; }',
      'try { p[0] = f(1); } catch (...) { p[0] = 2; }',
      'exception',
      6,
    ],
    [
      'mutual recursion',
      'int odd(int); int even(int n) { return n ? odd(n - 1) : 1; } int odd(int n) { return n ? even(n - 1) : 0; }',
      'p[0] = even(p[0]);',
      'recursion',
      2,
    ],
    [
      'a virtual call past the first slot',
      'struct B { virtual int f() { return 1; } virtual int g() { return 2; } }; int call(B &b) { return b.g(); }',
      'B b; p[0] = call(b);',
      'virtual-call',
      2,
    ],
    ['a variable-length array', '', 'int a[p[0]]; a[0] = 1; p[0] = a[0];', 'unsupported', 6],
    ['long double', '', 'p[0] = p[0] * 1.5L;', 'unsupported', 6],
  ])('%s is refused', async (_, declarations, body, kind, line) => {
    expect(errorsOf(await build(program(declarations, body), ['-w']))).toEqual([[kind, line]]);
  });

  test('the notes give the chain of calls from the kernel', async () => {
    const built = await build(
      program('int gain; int inner() { return gain; }\nint outer() { return inner(); }', 'p[0] = outer();'),
    );
    expect(built.log.split('\n').slice(1, -1)).toEqual([
      "main.cpp:3:22: note: through this call to 'inner'",
      "main.cpp:7:12: note: through this call to 'outer'",
      'main.cpp:6:1: note: reached from this kernel',
    ]);
  });

  test('destructors, placement new, polymorphic objects and host-only recursion are allowed', async () => {
    const declarations = `struct Guard { int *p; ~Guard() { *p += 100; } }; int twice(int x) { return 2 * x; }
      struct Shape { int side = 5; virtual int area() const { throw 1; } }; int factorial(int n) { return n ? n * factorial(n - 1) : 1; }`;
    const built = await build(
      program(declarations, 'Guard guard{p}; Shape shape; new (p) int(twice(p[0]) + shape.side);'),
    );
    expect((await run(built)).stdout).toBe('111\n');
  });

  test('a shift that assumes a 64-bit long gets a note that says so', async () => {
    const [warning] = (await build(program('', 'p[0] = (1L << 40) > 0;'))).diagnostics;
    expect(warning).toMatchObject({
      severity: 'warning',
      locations: [{ line: 6 }],
      notes: [{ message: expect.stringContaining('32 bits') }],
    });
  });
});

describe('several sources', () => {
  const launcher = (name: string, value: number) => `#include "../include/shared.hpp"
    static void fill(sycl::queue &q, int *p) { q.single_task([=] { *p = scaled(${value}); }).wait(); }
    void ${name}(sycl::queue &q, int *p) { fill(q, p); bump(q, p); }`;
  const project = {
    'include/shared.hpp': `#include <sycl/sycl.hpp>
      SYCL_EXTERNAL int scaled(int);
      inline void bump(sycl::queue &q, int *p) { q.single_task([=] { ++*p; }).wait(); }`,
    'src/a.cpp': launcher('first', 1),
    'src/b.cpp': launcher('second', 2),
    'src/scaled.cpp':
      '#include "shared.hpp"\nstatic const int table[] = {0, 10, 20};\nint scaled(int x) { return table[x]; }',
    'src/plain.c': "int from_c(void) { int class = sizeof('a'); return class; }",
    'main.cpp': `#include "shared.hpp"
      void first(sycl::queue &, int *), second(sycl::queue &, int *);
      extern "C" int from_c();
      int main() { sycl::queue q; int *p = sycl::malloc_shared<int>(2, q); first(q, p); second(q, p + 1); std::cout << p[0] << ' ' << p[1] << ' ' << from_c(); }`,
  };

  test.each(DEVICES)('share external functions and keep internal kernels of one name apart, on %s', async (device) => {
    expect((await run(await build(project, ['-Iinclude']), device)).stdout).toBe('11 21 4');
  });

  test('a function of another source needs SYCL_EXTERNAL', async () => {
    const built = await build({
      'main.cpp': program('int other(int);', 'p[0] = other(1);'),
      'other.cpp': 'int other(int x) { return x; }',
    });
    expect(errorsOf(built)).toEqual([['undefined-function', 6]]);
  });
});

describe('the device pass', () => {
  test('pairs kernels although a lambda exists for the device alone', async () => {
    const source = `#include <sycl/sycl.hpp>
      int main() {
        sycl::queue q; int *p = sycl::malloc_shared<int>(2, q);
      #ifdef __SYCL_DEVICE_ONLY__
        auto extra = [] {};
      #endif
        q.single_task([=] { p[0] = 1; }).wait();
        q.single_task([=] { p[1] = 2; }).wait();
        std::cout << p[0] << p[1];
      }`;
    expect((await run(await build(source))).stdout).toBe('12');
  });

  test('refuses a kernel whose captures have another order there', async () => {
    const body = '\n#ifdef __SYCL_DEVICE_ONLY__\n*p = b - a;\n#else\n*p = a - b;\n#endif';
    const built = await build(program('', body).replace('p[0] = 3;', 'int a = 1, b = 2;'));
    expect(errorsOf(built)).toEqual([['device-pass', 5]]);
  });
});

test.each(DEVICES)('kernel attributes hold on lambdas, function objects and templates, on %s', async (device) => {
  const source = `#include <sycl/sycl.hpp>
    using namespace sycl;
    template <int Size> struct Width { int *p; [[sycl::reqd_sub_group_size(Size)]] void operator()(nd_item<1> it) const { *p = it.get_sub_group().get_max_local_range()[0]; } };
    int main() {
      queue q{property::queue::in_order{}}; int *p = malloc_shared<int>(3, q);
      q.parallel_for(nd_range<1>{64, 64}, Width<4>{p});
      q.parallel_for(nd_range<1>{64, 64}, [=](nd_item<1> it) [[intel::reqd_sub_group_size(16), sycl::reqd_work_group_size(64)]] { p[1] = reduce_over_group(it.get_sub_group(), 1, plus<>()); });
      q.parallel_for(nd_range<1>{64, 64}, [=](nd_item<1> it) { p[2] = it.get_sub_group().get_max_local_range()[0]; }).wait();
      std::cout << p[0] << ' ' << p[1] << ' ' << p[2] << " [[sycl::reqd_sub_group_size(8)]] ";
      try { q.parallel_for(nd_range<2>{{4, 8}, {4, 2}}, [](nd_item<2>) [[sycl::reqd_work_group_size(2, 4)]] {}); }
      catch (const exception &e) { std::cout << (e.code() == errc::nd_range); }
    }`;
  const built = await build(source);
  expect(built.log).toBe('');
  expect((await run(built, device)).stdout).toBe('4 16 32 [[sycl::reqd_sub_group_size(8)]] 1');
});

test('C++20 gets a precompiled header of its own, and NDEBUG reaches past it', async () => {
  const source = program(
    'template <std::integral T> T twice(T x) { return 2 * x; }',
    'assert(false); p[0] = twice(p[0]);',
  );
  expect((await run(await build(`#define NDEBUG\n#include <concepts>\n${source}`, ['-std=c++20']))).stdout).toBe('6\n');
});

test('gnu++17 has its extensions, on the header that ships', async () => {
  const body = 'typeof(p) q = p; q[0] += LONG_LONG_MAX & 4;';
  const source = program('#ifdef __STRICT_ANSI__\n#error\n#endif\nvoid f(int n) { int a[n]; (void)a; }', body);
  const built = await build(source, ['-std=gnu++17']);
  expect([built.log, (await run(built)).stdout]).toEqual(['', '7\n']);
});

test('a crash of clang is reported, and the next build works', async () => {
  const crashed = await build('#pragma clang __debug crash\nint main() {}');
  expect(errorsOf(crashed).map(([kind]) => kind)).toContain('compiler-crash');
  expect((await run(await build(program('', 'p[0] += 1;')))).stdout).toBe('4\n');
});

test("a kernel module has no data, which would land in the program's memory", async () => {
  const body =
    'static constexpr int table[] = {4, 8, 15, 16}; p[0] = sycl::fma(p[0] * 1.0, 2.5, 1.0) + sycl::fma(p[0] * 1.f, p[1] * 1.f, 1.f) + table[p[0]];';
  const [{ wasm }] = readExecutable(executableOf(await build(program('', body)))).images;
  const [CODE, DATA] = [10, 11];
  const sections = readSections(new ByteReader(wasm, 'kernels')).map(({ id }) => id);
  expect(sections).toContain(CODE);
  expect(sections).not.toContain(DATA);
});

test.each([12, 128])('a required sub-group size of %i, which no device has, is refused at the launch', async (size) => {
  const source = `#include <sycl/sycl.hpp>
    int main() {
      sycl::queue q; int *p = sycl::malloc_shared<int>(1, q);
      try {
        q.parallel_for(sycl::nd_range<1>{384, 384}, [=](sycl::nd_item<1> it) [[sycl::reqd_sub_group_size(${size})]] { *p = sycl::group_broadcast(it.get_sub_group(), 1); }).wait();
      } catch (const sycl::exception &e) { std::cout << (e.code() == sycl::errc::kernel_not_supported) << e.what(); }
    }`;
  expect((await run(await build(source))).stdout).toMatch(new RegExp(`^1.*requires sub-groups of ${size} items`));
});
