/** What the host API does where DPC++ cannot be the oracle: our own messages, limits and old spellings. */
import { describe, expect, it } from 'vitest';
import { build, DEVICES, run } from './support/programs.ts';

const FAILURES = `#include <CL/sycl.hpp>
using namespace cl::sycl;
template <typename Error, typename Action> void report(Action action) {
  try { action(); } catch (const Error &error) { std::cout << error.what() << "\\n"; }
}
int main(int, char **argv) {
  queue q;
  buffer<int> data{range{1}};
  const string_class mode = argv[1];
  if (mode == "deadlock") {
    host_accessor held{data};
    q.submit([&](handler &h) { h.fill(accessor{data, h}, 1); });
    q.wait();
  }
  if (mode == "unhandled") q.submit([](handler &h) { h.host_task([] { throw std::logic_error("lost work"); }); });
  if (mode == "exit") {
    q.single_task([] { ext::oneapi::experimental::printf("still printed\\n"); });
    std::exit(3);
  }
  if (mode != "caught") return 0;
  report<nd_range_error>([&] { q.parallel_for(nd_range<1>{10, 4}, [](nd_item<1>) {}); });
  report<memory_allocation_error>([] { buffer<float, 2>{range{65536, 65536}}; });
  report<runtime_error>([] { device{accelerator_selector_v}; });
  report<invalid_object_error>([&] {
    q.submit([](handler &h) { buffer<int> inner{range{1}}; h.fill(accessor{inner, h}, 1); });
  });
  std::cout << (malloc_device<float>(1ull << 32, q) == nullptr) << "\\n";
}
`;

describe.each(DEVICES)('on %s', (device) => {
  const runWith = async (mode: string) => run(await build(FAILURES), device, { args: ['a.out', mode] });

  it('throws the classes of SYCL 1.2.1, with messages that name the sizes and limits', async () => {
    const { stdout, diagnostics } = await runWith('caught');
    expect(stdout).toContain('the global size {10} is not a multiple of the work-group size {4}');
    expect(stdout).toContain('no room for 17179869184 more bytes: programs have 32-bit pointers');
    expect(stdout).toContain(`'info::device_type::accelerator' available with ONEAPI_DEVICE_SELECTOR=${device}:*`);
    expect(stdout).toMatch(/destroyed inside its command group.*\n1\n$/);
    expect(diagnostics).toMatchObject([{ severity: 'warning', kind: 'out-of-memory' }]);
  });

  it('reports a deadlock at the wait and at the host accessor', async () => {
    const { ending, diagnostics } = await runWith('deadlock');
    const locations = [13, 11].map((line) => ({ file: 'main.cpp', line }));
    expect({ ending, diagnostics }).toMatchObject({
      ending: 'crashed',
      diagnostics: [{ kind: 'deadlock', locations }],
    });
  });

  it('does not lose an asynchronous error that nobody asked for', async () => {
    const { exitCode, diagnostics } = await runWith('unhandled');
    expect(exitCode).toBe(134);
    expect(diagnostics[0].message).toContain('its queue has no async_handler: lost work');
  });

  it('completes the commands that are pending at exit', async () => {
    expect(await runWith('exit')).toMatchObject({ exitCode: 3, stdout: 'still printed\n' });
  });
});

it('explains each common mistake, and each feature that is left out', async () => {
  const mistakes = [
    ['accessor<int> a(data, h, read_only);', "contradicts the accessor's access mode"],
    ['local_accessor<int> b(h);', 'needs a size before the handler'],
    ['buffer<std::string> d(2);', 'must be device-copyable'],
    ['q.get_device().get_info<info::platform::name>();', 'belongs to another class'],
    ['q.submit([] {});', 'submit takes a function of a handler'],
    ['image<2> e(image_channel_order::rgba, image_channel_type::fp32, range{4, 4});', 'does not support images'],
    ['ext::oneapi::experimental::device_global<int> g;', 'keep the variable in USM'],
    ['get_native<backend::opencl>(q);', 'no backend interoperability'],
  ];
  const body = mistakes.map(([line]) => line).join('\n');
  const { diagnostics } = await build(
    `#include <sycl/sycl.hpp>\nusing namespace sycl;\nvoid f(queue q, handler &h, buffer<int> data) {\n${body}\n}`,
  );
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const firstErrorAt = (line) => errors.find(({ locations }) => locations[0]?.line === line)?.message;
  mistakes.forEach(([, message], index) => expect(firstErrorAt(4 + index)).toContain(message));
});

it.each([[[]], [['-w']]])("stops at a vendor's header with one message, given the flags %j", async (flags) => {
  const { diagnostics } = await build('#include <oneapi/dpl/algorithm>\n#include <oneapi/dpl/execution>\n', flags);
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining('not include oneDPL') }]);
});

it("builds and queries kernels through SYCL 1.2.1's program class", async () => {
  const built = await build(`#include <CL/sycl.hpp>
    using namespace cl::sycl;
    int main() {
      queue q;
      class Free;
      program kernels(q.get_context());
      try { kernels.get_kernel<Free>(); } catch (const exception &e) { std::cout << "early" << e.get_cl_code(); }
      kernels.build_with_kernel_type<Free>();
      const kernel free = kernels.get_kernel<Free>(), fixed = kernels.get_kernel<class Fixed>();
      int *p = malloc_shared<int>(4, q);
      q.submit([&](handler &h) { h.parallel_for<Free>(free, range<1>(2), id<1>(2), [=](id<1> i) { p[i] = 2 * i; }); }).wait();
      q.parallel_for<Fixed>(nd_range<1>(8, 8), [](nd_item<1>) [[sycl::reqd_sub_group_size(8)]] {});
      for (const kernel &each : {free, fixed})
        std::cout << ' ' << each.get_work_group_info<info::kernel_work_group::compile_sub_group_size>(q.get_device());
      std::cout << ' ' << p[3];
    }`);
  expect((await run(built)).stdout).toBe('early0 0 8 6');
});
