// Launches beyond a small GPU's limits: 1,024 work-items a group, 48 KiB of local memory, over 65,535 groups, and
// barriers in control flow that no compiler can prove uniform.
#include <cstdint>
#include <iostream>
#include <sycl/sycl.hpp>

using sycl::nd_item;
using sycl::nd_range;

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  constexpr int most = 140000;
  unsigned *data = sycl::malloc_shared<unsigned>(most, q);
  int *settings = sycl::malloc_shared<int>(2, q);
  settings[0] = 5;
  settings[1] = 1;
  const auto report = [&](const char *name, int count) {
    q.wait();
    std::uint32_t hash = 0;
    for (int i = 0; i < count; ++i)
      hash = hash * 31 + data[i];
    std::cout << name << ' ' << data[1] << ' ' << data[count - 1] << ' ' << hash << '\n';
  };

  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<unsigned, 3> tiles{{12, 32, 32}, h};
    h.parallel_for(nd_range<2>{{64, 32}, {32, 32}}, [=](nd_item<2> item) {
      const int y = item.get_local_id(0), x = item.get_local_id(1);
      unsigned mine[12];
      for (int tile = 0; tile < 12; ++tile)
        tiles[tile][y][x] = mine[tile] = item.get_global_linear_id() * (tile + 1);
      sycl::group_barrier(item.get_group());
      const unsigned value = tiles[(x + y) % 12][x][y] + mine[x % 12];
      data[item.get_global_linear_id()] = sycl::inclusive_scan_over_group(item.get_group(), value, sycl::plus<>{});
    });
  });
  report("transposed", 2048);

  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<unsigned char> ring{1000, h};
    h.parallel_for(nd_range<3>{{200, 2, 5}, {100, 2, 5}}, [=](nd_item<3> item) {
      const int me = item.get_local_linear_id();
      std::uint64_t value = item.get_global_linear_id();
      int steps = settings[0] + item.get_group_linear_id();
      if (item.get_group_linear_id() == unsigned(settings[1]))
        goto middle;
    top:
      ring[me] = value;
      sycl::group_barrier(item.get_group());
      value = value * 0x100000001b3 + ring[(me + 333) % 1000];
    middle:
      sycl::group_barrier(item.get_group());
      value ^= value >> 29;
      if (--steps > 0)
        goto top;
      data[item.get_global_linear_id()] = value ^ (value >> 32);
    });
  });
  report("two ways in", 2000);

  q.parallel_for(nd_range<1>{most, 2}, [=](nd_item<1> item) {
    data[item.get_global_id(0)] = item.get_group(0) * 3 + item.get_local_id(0) + item.get_group_range(0);
  });
  report("many groups", most);
  q.parallel_for(nd_range<2>{{most / 2, 2}, {1, 2}},
                 [=](nd_item<2> item) { data[item.get_global_linear_id()] ^= item.get_group(0); });
  report("many rows", most);

  sycl::free(settings, q);
  sycl::free(data, q);
}
