// Ids, ranges and items mix with integers as programs expect, kernels take every kind of parameter, and multi_ptr and
// both kinds of atomic work on top of them.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <iostream>
#include <tuple>
#include <utility>

using namespace sycl;

struct Logged {
  int value;
  Logged(int value) : value(value) {}
  Logged(const Logged &other) : value(other.value) {}
};
template <> struct sycl::is_device_copyable<Logged> : std::true_type {};

static_assert(is_device_copyable_v<const std::pair<Logged, int>[2]> && !is_device_copyable_v<std::tuple<std::string>>);

template <typename T> void show(const char *label, const T *values, int count) {
  std::cout << label << ':';
  for (int i = 0; i < count; ++i)
    std::cout << ' ' << values[i];
  std::cout << '\n';
}

template <typename T> using device_atomic = atomic_ref<T, memory_order::acq_rel, memory_scope::device>;

int main() {
  queue q{property::queue::in_order()};
  auto *out = malloc_shared<std::int64_t>(16, q);

  id<3> a(7, 8, 9);
  a = (a + range(1, 2, 3)) * 2 % id(5, 7, 9) + (a >> 1) - (8 < a);
  const id<3> before = a++;
  const range halved = range(std::uint64_t{12}, 5) / 2;
  std::cout << before[2] << ' ' << a[0] << ' ' << a[1] << ' ' << a[2] << ' ' << halved.size() << '\n';

  const std::uint64_t count = 8;
  q.parallel_for(count, [=](id<1> i) {
    out[i] = i + 1;
    if (i != 0 && i < 3)
      out[i] += i * 50LL;
  });
  q.parallel_for(range(8), [=](int i) { out[i] *= -1; });
  q.parallel_for(range(8), [=](auto i) { out[i] += 100 * (i + i.get_range(0)); });
  const Logged logged(3);
  const std::pair<int, Logged> pair(4, 5);
  q.single_task([=] { out[7] = logged.value * pair.first * pair.second.value; }).wait();
  show("parameters", out, 8);

  q.submit([&](handler &h) {
     h.parallel_for(range(2, 3), id(10, 20), [=](item<2> it) { out[it.get_linear_id()] = it[0] * 100 + it[1]; });
   }).wait();
  show("offset", out, 6);

  int values[8] = {1, 2, 3, 4, 5, 6, 7, 8}, counters[2] = {0, 0};
  {
    buffer data(values, range(8));
    buffer totals(counters, range(2));
    q.submit([&](handler &h) {
      accessor all(data, h);
      auto legacy = totals.get_access<access::mode::atomic>(h);
      local_accessor<int> tile(4, h);
      h.parallel_for(nd_range<1>(2, 2), [=](nd_item<1> it) {
        auto global = all.get_multi_ptr<access::decorated::yes>();
        auto local = tile.get_multi_ptr<access::decorated::yes>();
        it.wait_for(it.async_work_group_copy(local, global, 4, 2));
        raw_local_ptr<const int> cursor = local + 2 * it.get_local_id(0);
        const int first = *cursor++;
        legacy[0].fetch_add(first * cursor[0]);
        atomic_fetch_max(legacy[1], static_cast<int>(cursor != nullptr) + first);
        it.get_group().async_work_group_copy(global + 4, local, 4).wait();
      });
    });
  }
  show("copies", values, 8);
  show("legacy atomics", counters, 2);

  struct Shared {
    float lowest = 1000;
    unsigned bits = 0;
    int doubled = 1;
    std::int64_t *next;
  } *shared = new (malloc_shared<Shared>(1, q)) Shared;
  shared->next = out;
  q.parallel_for(range(16), [=](id<1> i) {
     device_atomic<float>(shared->lowest).fetch_min(3.5f - i[0]);
     device_atomic<unsigned>(shared->bits) ^= 3u << i[0];
     device_atomic<int> doubled(shared->doubled);
     for (int seen = doubled; !doubled.compare_exchange_weak(seen, seen * 2);)
       ;
     *device_atomic<std::int64_t *>(shared->next)++ = 7;
   }).wait();
  std::cout << shared->lowest << ' ' << shared->bits << ' ' << shared->doubled << ' ' << shared->next - out << '\n';
  show("through an atomic pointer", out, 16);
  sycl::free(out, q);
  sycl::free(shared, q);
}
