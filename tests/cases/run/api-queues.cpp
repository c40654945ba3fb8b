// Queues, events, USM, contexts and kernel bundles, on the default device and on every other one.
#include <sycl/sycl.hpp>
using namespace sycl;

constexpr specialization_id<int> scale{2};
constexpr specialization_id<double> unused{0.5};
class Scale;

template <typename Action> void refused(const char *label, errc expected, Action action) {
  try {
    action();
    std::cout << label << ": accepted\n";
  } catch (const exception &error) {
    std::cout << label << ": " << (error.code() == expected ? "refused" : error.what()) << "\n";
  }
}

void shortcuts(queue &q) {
  struct Triple {
    char a, b, c;
  };
  constexpr int n = 6;
  int *on_device = malloc_device<int>(n, q), *on_host = malloc_host<int>(n, q.get_context());
  auto *shared = static_cast<int *>(aligned_alloc_shared(4096, n * sizeof(int), q));
  Triple *triples = malloc_device<Triple>(n, q), back[n];

  event filled = q.fill(on_device, 3, n), cleared = q.memset(shared, 0, n * sizeof(int));
  event summed = q.parallel_for(n, {filled, cleared}, [=](id<1> i) { shared[i] += on_device[i] + i; });
  std::vector<event> both{summed, q.prefetch(shared, 4, summed)};
  event doubled = q.parallel_for(nd_range<1>{n, 2}, both, [=](nd_item<1> it) { shared[it.get_global_id()] *= 2; });
  event bumped = q.single_task({doubled}, [=] { shared[0] += 100; });
  q.copy(shared, on_host, n, bumped);
  q.ext_oneapi_submit_barrier();
  q.single_task([=] { on_host[1] = -on_host[0]; });
  q.memcpy(back, triples, sizeof back, q.fill(triples, Triple{'x', 'y', 'z'}, n));
  q.wait();
  std::cout << "shortcuts: " << on_host[0] << " " << on_host[1] << " " << on_host[5] << " " << back[5].b
            << ", aligned " << (reinterpret_cast<std::uintptr_t>(shared) % 4096 == 0) << ", empty "
            << q.ext_oneapi_empty() << "\n";

  const context owner = q.get_context();
  std::cout << "kinds: " << (get_pointer_type(on_device + 2, owner) == usm::alloc::device)
            << (get_pointer_type(on_host, owner) == usm::alloc::host)
            << (get_pointer_type(shared, owner) == usm::alloc::shared)
            << (get_pointer_type(back, owner) == usm::alloc::unknown)
            << (get_pointer_device(shared, owner) == q.get_device()) << "\n";
  refused("two actions", errc::runtime, [&] {
    q.submit([&](handler &h) {
      h.memset(shared, 0, 4);
      h.memset(shared, 0, 4);
    });
  });
  for (void *each : std::initializer_list<void *>{on_device, on_host, shared, triples})
    free(each, q);
}

void long_chain(const device &target) {
  queue q{target, {property::queue::in_order{}, property::queue::enable_profiling{}}};
  int *counter = malloc_shared<int>(1, q);
  *counter = 0;
  event last;
  for (int step = 0; step < 300; ++step) {
    last = q.single_task([=] { *counter += step; });
    if (step % 100 == 50)
      q.submit([&](handler &h) { h.host_task([=] { *counter *= 2; }); });
  }
  last.wait();
  const auto start = last.get_profiling_info<info::event_profiling::command_start>();
  std::cout << "chain: " << *counter << ", in order " << q.is_in_order() << ", times ordered "
            << (last.get_profiling_info<info::event_profiling::command_submit>() <= start &&
                start <= last.get_profiling_info<info::event_profiling::command_end>())
            << "\n";
  free(counter, q);
}

void every_device() {
  buffer<int> visits{range{1}};
  visits.get_host_access()[0] = 0;
  const std::vector<device> devices = device::get_devices();
  for (int round = 0; round < 3; ++round)
    for (const device &each : devices)
      queue{each}.submit([&](handler &h) {
        accessor count{visits, h};
        h.single_task([=] { ++count[0]; });
      });
  std::cout << "visits for each device: " << double(visits.get_host_access()[0]) / devices.size() << "\n";
}

void bundles(queue &q) {
  auto input = get_kernel_bundle<bundle_state::input>(q.get_context(), {q.get_device()}, {get_kernel_id<Scale>()});
  input.set_specialization_constant<scale>(7);
  const auto linked = link(compile(input));
  int *value = malloc_shared<int>(1, q);
  *value = 6;
  q.submit([&](handler &h) {
     h.use_kernel_bundle(linked);
     h.single_task<Scale>([=](kernel_handler k) { *value *= k.get_specialization_constant<scale>(); });
   }).wait();
  const kernel built = linked.get_kernel<Scale>();
  std::cout << "bundle: " << *value << " " << get_kernel_id<Scale>().get_name() << " "
            << linked.get_specialization_constant<scale>() << " " << input.has_specialization_constant<scale>()
            << input.has_specialization_constant<unused>() << is_compatible<Scale>(q.get_device())
            << (built.get_info<info::kernel_device_specific::work_group_size>(q.get_device()) >= 64) << "\n";
  free(value, q);
}

void errors(const device &target) {
  context owner{target, [](exception_list list) { std::cout << "the context's handler got " << list.size() << "\n"; }};
  queue q{owner, target};
  q.submit([](handler &h) { h.host_task([] { throw std::logic_error("lost"); }); }).wait();
  std::cout << "nothing yet\n";
  q.throw_asynchronous();
  q.wait_and_throw();
  refused("impossible aspects", errc::runtime, [] { device{aspect_selector(aspect::cpu, aspect::gpu)}; });
  refused("parent of a root device", errc::invalid, [&] { target.get_info<info::device::parent_device>(); });
}

int main() {
  queue q{default_selector_v};
  shortcuts(q);
  long_chain(q.get_device());
  every_device();
  bundles(q);
  errors(q.get_device());
}
