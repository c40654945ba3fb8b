import { KEPT } from '../app/output/transcript.ts';
import { expect, test } from './support/fixtures.ts';
import { SUCCESS, type Playground } from './support/playground.ts';

async function expectTheNextRunToWork(playground: Playground) {
  await playground.write('#include <cstdio>\nint main() { std::puts("fine"); }');
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: 'fine\n' });
  await expect(playground.problems).toBeHidden();
}

test('makes a compile error, and follows it to its place', async ({ playground }) => {
  await playground.write('int main() {\n  auto text = "é→😀"; return missing;\n}');
  expect(await playground.run()).toEqual({
    outcome: 'The build failed',
    output: expect.stringContaining("undeclared identifier 'missing'"),
  });
  await expect(playground.page.locator('.squiggly-error')).toHaveCount(1);

  await playground.problems.getByRole('button', { name: 'main.cpp:2:30' }).click();
  await playground.page.keyboard.type('0;//');
  await expect(playground.editor).toContainText(/return\s0;\/\/missing/);
  expect((await playground.run()).outcome).toBe(SUCCESS);
  await expect(playground.page.locator('.squiggly-error')).toHaveCount(0);
});

test('mistypes the command line', async ({ playground }) => {
  await playground.setCommand('icpx -fsycl "main.cpp');
  expect(await playground.run()).toEqual({ outcome: 'The build failed', output: expect.stringContaining('quote') });
});

test('crashes the program', async ({ playground }) => {
  await playground.write('#include <stdexcept>\nint main() { throw std::runtime_error("out of cheese"); }');
  expect((await playground.run()).outcome).toBe('Crashed with status 134');
  await expect(playground.problems).toContainText('out of cheese');
  await expectTheNextRunToWork(playground);
});

test('writes code that has no end', async ({ playground }) => {
  const failures = {
    'template <int N> int a = a<N + 1>; int main() { return a<0>; }': /^main.cpp:1:\d+: error: .*maximum depth of 1024/,
    [`int main() { return ${'!\n'.repeat(50_000)}1; }`]: /ran out of stack/,
    'int f(int n) { volatile int a = n; return f(a + 1) + a; } int main() { return f(0); }': /stack overflow/,
    'int main() { for (char *volatile p;;) p = new char[64 << 20]; }': /std::bad_alloc/,
  };
  for (const [source, message] of Object.entries(failures)) {
    await playground.write(source);
    expect((await playground.run()).output).toMatch(message);
  }
  await expectTheNextRunToWork(playground);
});

test("nests as deeply as clang's own limits allow, and is shown the place past what a stack holds", async ({
  playground,
}) => {
  await playground.write(`#include <cstdio>
template <int N> struct Sum { static constexpr int value = N + Sum<N - 1>::value; };
template <> struct Sum<0> { static constexpr int value = 0; };
template <int N> auto unroll(int x) { if constexpr (N == 0) return x; else return unroll<N - 1>(x + N); }
constexpr int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }
constexpr int constant = sum(500);
int main(int one, char **) { std::printf("%d %d %d %d", Sum<1000>::value, unroll<400>(0), constant, 0 ${'+ one\n'.repeat(2000)}); }`);
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: '500500 80200 125250 2000' });

  await playground.setCommand('icpx -fsycl -ftemplate-depth=100000 main.cpp');
  await playground.write('template <int N> struct A : A<N + 1> {}; A<0> a;');
  expect((await playground.run()).output).toMatch(/main.cpp:1:\d+: error: .*out of stack/);
});

test('pastes more than a source may hold, and keeps what was there', async ({ playground }) => {
  await playground.write('int kept;');
  await playground.page.getByRole('textbox', { name: 'Source code' }).evaluate((target) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'x'.repeat(33 << 20));
    target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(playground.page.getByText('Nothing was pasted')).toBeVisible();
  expect(await playground.read()).toBe('int kept;');
});

test('stops a program that prints for ever', async ({ playground }) => {
  await playground.write('#include <cstdio>\nint main() { for (unsigned i = 0;; i++) std::printf("%u\\n", i); }');
  await playground.button('Run').click();
  await expect(playground.log).toContainText(/\d{6}/);
  await playground.button('Stop').click();
  const { outcome, output } = await playground.end();
  expect(outcome).toBe('Stopped');
  expect(output).toMatch(/^Earlier output is not shown/);
  expect(output.split('\n').length).toBeLessThan(KEPT.lines + 5);
  await expectTheNextRunToWork(playground);
});

test('runs again over a kernel that never ends', async ({ playground }) => {
  await playground.write(`#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  volatile int *flag = sycl::malloc_shared<int>(1, queue);
  *flag = 1;
  std::cout << "launching" << std::endl;
  queue.single_task([=] { while (*flag) {} }).wait();
}`);
  await playground.chooseDevice('native_cpu');
  await playground.button('Run').click();
  await expect(playground.log).toHaveText('launching');
  await expectTheNextRunToWork(playground);
});

test('crashes clang', async ({ playground }) => {
  await playground.write('#pragma clang __debug crash\nint main() {}');
  expect(await playground.run()).toEqual({ outcome: 'The build failed', output: expect.stringContaining('crashed') });
  await expectTheNextRunToWork(playground);
});

test('stops a build that never ends', async ({ playground }) => {
  // Each level includes the next one twice, and there are sixty.
  await playground.write('#if __INCLUDE_LEVEL__ < 60\n#include "main.cpp"\n#include "main.cpp"\n#endif\n');
  await playground.button('Run').click();
  await expect(playground.outcome).toHaveText('Building…');
  await playground.button('Stop').click();
  expect((await playground.end()).outcome).toBe('Stopped');
  await expectTheNextRunToWork(playground);
});

test("loses the compiler's worker", async ({ playground }) => {
  await playground.run();
  const worker = playground.page.workers().find((candidate) => candidate.url().includes('compiler.worker'))!;
  const closed = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('a fault in the worker'))));
  await closed;
  await expectTheNextRunToWork(playground);
  expect(playground.faults.splice(0).filter((fault) => !fault.includes('a fault in the worker'))).toEqual([]);
});
