// Code whose meaning a back end could lose on the way through C or a driver's optimiser.
#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>

struct Table {
  int entries[300];
};

template <class T> using Atomic = sycl::atomic_ref<T, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

int main() {
  sycl::queue q;
  auto *in = sycl::malloc_shared<std::int32_t>(4, q);
  auto *out = sycl::malloc_shared<std::int64_t>(16, q);
  auto *real = sycl::malloc_shared<float>(4, q);
  in[0] = 7, in[1] = INT32_MAX, in[2] = -96, in[3] = 0;
  real[0] = std::numeric_limits<float>::quiet_NaN(), real[1] = 1 + 0x1p-12f, real[2] = -0.0f;
  Table table;
  for (int i = 0; i < 300; ++i)
    table.entries[i] = i * i;

  q.single_task([=] {
     int a = 1, b = 2, c = 3;
     for (int i = 0; i < in[0]; ++i) {
       const int first = a;
       a = b, b = c, c = first;
     }
     out[0] = 100 * a + 10 * b + c;
     out[1] = static_cast<std::int32_t>(static_cast<std::uint32_t>(in[1]) + in[0]);
     out[2] = (in[2] >> 3) * 1000 + in[2] / in[0] * 10 + in[2] % in[0];
     out[3] = sycl::ctz(in[2]) * 10000 + sycl::ctz(in[3]) * 100 + sycl::clz(std::int64_t{in[0]});
     out[4] = table.entries[in[0] * 40];

     const float nan = real[0], x = real[1];
     out[5] = (nan < x) + 2 * !(nan >= x) + 4 * (nan != x) + 8 * (nan < x || nan > x) + 16 * (x < INFINITY);
     const float square = x * x;
     out[6] = sycl::bit_cast<std::uint32_t>(square - 1);
     out[7] = sycl::bit_cast<std::uint32_t>(real[2] + (in[3] ? 0.0f : -0.0f));

     std::memcpy(real + 3, in, 4);
     real[3 + in[3]] = 2.0f;
     std::int32_t bits;
     std::memcpy(&bits, real + 3, 4);
     out[8] = bits;

     int own[2] = {5, 6};
     int *chosen = in[0] > 3 ? own + in[3] : in + 3;
     int expected = 12;
     const int before = Atomic<int>(*chosen).fetch_add(in[0]);
     const bool swapped = Atomic<int>(*chosen).compare_exchange_strong(expected, 40);
     out[9] = before * 1000 + swapped * 100 + own[in[3]];

     int steps = 0, n = in[0];
     if (in[2] < 0)
       goto odd;
   even:
     steps += 1;
     if (--n > 0) {
     odd:
       steps *= 3;
       if (--n > 0)
         goto even;
     }
     out[10] = steps;
     switch (std::int64_t{in[0]} << 40) {
     case std::int64_t{7} << 40:
       out[11] = in[1];
       break;
     case 7:
       out[11] = 1;
       break;
     case -1:
       out[11] = in[2];
       break;
     default:
       out[11] = -in[0];
     }
   }).wait();
  for (int i = 0; i < 12; ++i)
    std::printf("%d: %lld\n", i, static_cast<long long>(out[i]));

  // No side of these groups is a whole number of sub-groups.
  const sycl::nd_range<3> space{{4, 6, 10}, {2, 3, 5}};
  auto *ranks = sycl::malloc_shared<unsigned>(space.get_global_range().size(), q);
  q.parallel_for(space, [=](sycl::nd_item<3> item) {
     const sycl::sub_group lanes = item.get_sub_group();
     const unsigned count = lanes.get_local_linear_range();
     const bool agree =
         sycl::reduce_over_group(lanes, lanes.get_local_linear_id(), sycl::plus<>()) == count * (count - 1) / 2;
     ranks[item.get_global_linear_id()] = agree * (100 * item.get_group_linear_id() + item.get_local_linear_id());
   }).wait();
  unsigned hash = 0;
  for (std::size_t i = 0; i < space.get_global_range().size(); ++i)
    hash = 31 * hash + ranks[i];
  std::printf("ranks: %u\n", hash);
  sycl::free(in, q);
  sycl::free(out, q);
  sycl::free(real, q);
  sycl::free(ranks, q);
}
