// bfloat16, the extensions that are only hints, and the headers under which DPC++'s own tests include the API.
#include <sycl/detail/core.hpp>

#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/properties/all_properties.hpp>
#include <sycl/usm.hpp>

#include <bits/stdc++.h>
#include <malloc.h>

namespace oneapi = sycl::ext::oneapi;
using oneapi::bfloat16;

constexpr int count = 8, columns = 6;

int main() {
  sycl::queue q{sycl::ext::intel::property::queue::immediate_command_list()};
  const bool is_level_zero = q.get_backend() == sycl::backend::ext_oneapi_level_zero;
  // Two ties, which go to the even neighbour, and a value that rounds up to infinity.
  const float inputs[count] = {1.00390625f, 1.01171875f, -3.14159f, 0.1f, 1e20f, 257.f, 0.f, 3.4e38f};
  auto *results = static_cast<bfloat16 *>(memalign(256, count * columns * sizeof(bfloat16)));
  if (is_level_zero)
    oneapi::experimental::prepare_for_device_copy(results, count * columns * sizeof(bfloat16), q);
  {
    sycl::buffer<float> in(inputs, count);
    sycl::buffer<bfloat16, 2> out(results, {count, columns});
    q.submit([&](sycl::handler &h) {
      sycl::accessor from(in, h, sycl::read_only, oneapi::accessor_property_list{oneapi::no_alias});
      sycl::accessor to(out, h, sycl::write_only, oneapi::accessor_property_list{oneapi::no_offset, sycl::no_init});
      h.parallel_for(count, [=](sycl::id<1> i) {
        const auto row = to[i[0]];
        bfloat16 x = from[i];
        row[0] = x;
        if (i == count - 1)
          x = sycl::half(0.3f);
        row[1] = -x / bfloat16(3);
        row[2] = 0.7f * x - 1;
        row[3] = x > 1 ? x++ : --x;
        row[4] = x += bfloat16(0.3f);
        row[5] = sycl::sqrt(sycl::fabs(float(x)));
      });
    });
    q.ext_oneapi_prod();
  }
  if (is_level_zero)
    oneapi::experimental::release_from_device_copy(results, q);
  for (int i = 0; i < count * columns; ++i)
    std::cout << results[i] << ((i + 1) % columns ? ' ' : '\n');

  timespec now;
  std::cout << sizeof(bfloat16(1) * 2.0) << std::isnan(float(bfloat16(sycl::bit_cast<float>(0x7f800001))))
            << reinterpret_cast<std::uintptr_t>(results) % 256 << clock_gettime(CLOCK_MONOTONIC_RAW, &now)
            << std::priority_queue<float>(inputs, inputs + 4).top() << '\n';
  std::free(results);
}
