// The oneAPI extensions that programs use in kernels, and sub-groups that are in different algorithms at once.
#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi;
namespace experimental = oneapi::experimental;

constexpr int items = 64, width = 16;
enum { Tile, Constructed, Ballot, MaskEnds, MaskEdits, Diverged, Loaded, Columns };

struct pair_of {
  int first;
  short second;
};

int main() {
  sycl::queue q{sycl::property::queue::in_order()};
  int *in = sycl::malloc_shared<int>(items, q);
  int *out = sycl::malloc_shared<int>(Columns * items, q);
  experimental::parallel_for(q, sycl::range<1>(items), [=](sycl::id<1> i) { in[i] = i * i % 23; });
  experimental::fill(q, out, 0, Columns * items);

  experimental::submit(q, [&](sycl::handler &h) {
    sycl::local_accessor<int> beside(32, h);
    experimental::nd_launch(
        h, sycl::nd_range<1>(items, 32), [=](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(width)]] {
          const auto it = oneapi::this_work_item::get_nd_item<1>();
          const auto group = it.get_group();
          const auto sg = oneapi::this_work_item::get_sub_group();
          const int global = it.get_global_id(0), local = it.get_local_id(0), x = in[global];
          const auto put = [=](int column, int value) { out[column * items + global] = value; };

          auto &tile = *oneapi::group_local_memory_for_overwrite<int[32]>(group);
          auto &zeroed = *oneapi::group_local_memory<int[32]>(group);
          const auto made = oneapi::group_local_memory<pair_of>(group, 70, short(7));
          tile[local] = x;
          beside[local] = 100 * x;
          sycl::group_barrier(group);

          auto mask = oneapi::group_ballot(sg, x % 3 == 1);
          unsigned bits;
          mask.extract_bits(bits);
          put(Ballot, bits);
          put(MaskEnds, mask.count() * 10000 + mask.find_low()[0] * 100 + mask.find_high()[0]);
          mask.reset_low();
          mask[3] = true;
          ((~mask >> 2) ^ mask).extract_bits(bits, 1);
          put(MaskEdits, bits + mask.size());

          int own;
          if (sg.get_group_linear_id() == 0)
            own = sycl::exclusive_scan_over_group(sg, x, sycl::plus<>());
          else
            own = sycl::inclusive_scan_over_group(sg, (1ll << 40) + x, sycl::plus<>()) % 1009;
          put(Diverged, own + sycl::reduce_over_group(group, own, sycl::maximum<>()));

          const int start = global - sg.get_local_linear_id();
          sg.store(sycl::global_ptr<int>(out + Loaded * items + start), sg.load(sycl::global_ptr<int>(in + start)) + 1);
          put(Tile, tile[31 - local] + beside[(local + 1) % 32]);
          put(Constructed, zeroed[local] + made->first + made->second);
        });
  });
  q.wait();

  for (int column = 0; column < Columns; ++column)
    for (int i = 0; i < items; i += 5)
      std::cout << out[column * items + i] << (i + 5 < items ? ' ' : '\n');

  q.parallel_for({2, 3}, [=](sycl::item<2> i) { out[i.get_linear_id()] = 4 * sycl::fabs(i[1] - 1.5f); }).wait();
  sycl::buffer<int> result(1);
  q.submit([&](sycl::handler &h) {
    sycl::host_accessor sum(result, h, sycl::write_only);
    h.host_task([=] { sum[0] = std::accumulate(out, out + 6, 0); });
  });
  const uint sum = sycl::host_accessor(result)[0];
  std::cout << sum << ' ' << std::max(std::uint64_t(1) << 40, sizeof sum) << ' ' << std::min(std::int64_t(-3), 0L)
            << ' ' << std::min<std::size_t>(std::uint64_t(5), 7ul) << ' ' << (nullptr < sycl::global_ptr<int>(out))
            << '\n';
  if (q.get_device().has(sycl::aspect::ext_intel_gpu_eu_count))
    assert(q.get_device().get_info<sycl::ext::intel::info::device::gpu_eu_count>() > 0);
  sycl::free(in, q);
  sycl::free(out, q);
}
