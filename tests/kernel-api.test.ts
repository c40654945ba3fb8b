import { describe, expect, test } from 'vitest';
import { build, DEVICES, run } from './support/programs.ts';

const program = (body: string) => `#include <sycl/sycl.hpp>
using namespace sycl;
int main(int argc, char **argv) {
  queue q;
  int *p = malloc_shared<int>(64, q);
${body}
}`;
const FIRST_LINE = 6;

test('each misuse of a kernel gets one short error at its own line', async () => {
  const mistakes = [
    ['q.single_task([&] { *p = 1; });', 'cannot capture by reference'],
    ['std::vector<int> v(3); q.single_task([=] { *p = v[0]; });', 'not device-copyable'],
    ['q.single_task([=]() mutable { p++; });', 'remove `mutable`'],
    ['q.single_task([](id<1>) {});', 'takes no parameters'],
    ['q.parallel_for(range(4), [](id<2>) {});', 'sycl::id or sycl::item with as many dimensions'],
    ['q.parallel_for(nd_range<1>(4, 2), [](id<1>) {});', 'takes a sycl::nd_item'],
    ['q.parallel_for(range(4), reduction(p, plus<>()), [](id<1>) {});', '`auto &` for each reduction'],
    ['q.parallel_for(range(4), reduction(p, maximum<>()), [](id<1>, auto &r) { r += 1; });', 'call combine()'],
    ['short s; atomic_ref<short, memory_order::relaxed, memory_scope::device> a(s);', '32- or 64-bit integer'],
  ];
  const built = await build(program(mistakes.map(([code]) => code).join('\n')));
  const errors = built.diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ message, locations }) => ({ line: locations[0]?.line, message }))
    .sort((a, b) => a.line - b.line);
  expect(errors).toEqual(
    mistakes.map(([, words], index) => ({ line: FIRST_LINE + index, message: expect.stringContaining(words) })),
  );
});

test('sizes and reductions that cannot work throw, and say why', async () => {
  const built = await build(
    program(`
  const auto attempt = [](auto action) {
    try { action(); } catch (const exception &e) { std::cout << (e.code() == errc::nd_range) << e.what() << '\\n'; }
  };
  attempt([] { range<2>(3, 1ull << 32); });
  attempt([] { range<1>(1 << 20) * (1ll << 20); });
  attempt([&] { q.parallel_for(range(65536, 65537), reduction(p, plus<>()), [](id<2>, auto &) {}); });
  attempt([&] { q.submit([](handler &h) { h.parallel_for_work_group(range(1), range(1025), [](group<1>) {}); }); });
  attempt([&] { reduction(p, [](int a, int) { return a; }, property::reduction::initialize_to_identity()); });
  attempt([&] { buffer<int> two(2); q.submit([&](handler &h) { reduction(two, h, plus<>()); }); });
  std::cout << id<1>(3) * 5000000000 << '\\n';`),
  );
  expect((await run(built)).stdout.split('\n')).toEqual([
    '0a size of 4294967296 is outside 0 to 4294967295: size_t has 32 bits here',
    '0a size of 1099511627776 is outside 0 to 4294967295: size_t has 32 bits here',
    '0a size of 4295032832 is outside 0 to 4294967295: size_t has 32 bits here',
    '1a work-group has 1 to 1024 work-items, not 1025',
    expect.stringMatching(/^0initialize_to_identity needs an identity/),
    '0the buffer of a reduction has one element, not 2',
    '15000000000',
    '',
  ]);
});

const scenarios = program(`const std::string scenario = argv[1];
  if (scenario == "assert")
    q.parallel_for(range(2, 3), [](id<2> i) { assert(i[0] != 1 || i[1] != 2); });
  if (scenario == "trap")
    q.parallel_for(range(8), [](id<1> i) { if (i == 5) __builtin_trap(); });
  if (scenario == "flood")
    q.parallel_for(range(1), [](id<1>) {
      for (int i = 0; i < 400; ++i)
        for (int j = 0; j < 1000; ++j) ext::oneapi::experimental::printf("%d\\n", j);
      abort();
    });
  if (scenario == "printf")
    q.single_task([] {
      const char format[] = "%*d|%hhd|%ld|%s|%d|%d\\n";
      ext::oneapi::experimental::printf(format, 3, 7, 255, 1ll << 40, 1, 2.5f);
    });
  if (scenario == "vector")
    q.single_task([] {
      static const __attribute__((opencl_constant)) char format[] = "%.1v4hlf %v2d %g\\n";
      ext::oneapi::experimental::printf(format, float4(1, 2, 3, 4), int2(5, -6), sycl::abs(-7.5f));
    });
  if (scenario == "empty") {
    p[0] = p[1] = 7;
    q.parallel_for(range(0), reduction(p, plus<>()),
                   reduction(p + 1, multiplies<>(), property::reduction::initialize_to_identity()),
                   [](id<1>, auto &sum, auto &) { sum += 1; }).wait();
    std::cout << p[0] << ' ' << p[1] << '\\n';
  }
  q.wait();
  std::cout << "survived\\n";`);

let built;
describe.each(DEVICES)('on %s', (device) => {
  const play = async (scenario: string) =>
    run(await (built ??= build(scenarios)), device, { args: ['a.out', scenario] });

  test('a failed assertion names its line and its work-item, and ends the program', async () => {
    const { stdout, stderr, exitCode } = await play('assert');
    expect(stderr).toMatch(
      /^main\.cpp:8: .*: global id: \[2,1,0\] Assertion `i\[0\] != 1 \|\| i\[1\] != 2` failed\.\n/,
    );
    expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 134 });
  });

  test('a trap names its line', async () => {
    const { stderr, exitCode } = await play('trap');
    expect(stderr).toMatch(/main\.cpp:10:\d+: global id: \[5,0,0\] A kernel trapped\./);
    expect(exitCode).toBe(134);
  });

  test('too much output is reported, and does not hide a failure after it', async () => {
    const { stdout, stderr, exitCode } = await play('flood');
    expect(stdout).toMatch(/^0\n1\n2\n[^]*\d\n$/);
    expect(stderr).toMatch(/the rest is lost[^]*A kernel called abort\(\)/);
    expect(exitCode).toBe(134);
  });

  test('printf goes by the types of its arguments', async () => {
    expect((await play('printf')).stdout).toBe(
      '  7|-1|1099511627776|<wrong argument for %s>|<wrong argument for %d>|<no argument for %d>\nsurvived\n',
    );
  });

  test('printf takes vectors, and a format in constant memory', async () => {
    expect((await play('vector')).stdout).toBe('1.0,2.0,3.0,4.0 5,-6 7.5\nsurvived\n');
  });

  test('a reduction over an empty range keeps or initialises its variable', async () => {
    expect((await play('empty')).stdout).toBe('7 1\nsurvived\n');
  });
});
