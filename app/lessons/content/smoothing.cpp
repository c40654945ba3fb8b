#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  std::vector<int> noisy{3, 9, 3, 12, 6, 15, 9, 18};
  const size_t count = noisy.size();

  sycl::queue queue;
  sycl::buffer input{noisy};
  sycl::buffer<int> output{count};
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor in{input, handler, sycl::read_only};
    sycl::accessor out{output, handler, sycl::write_only, sycl::no_init};
    handler.parallel_for<class Smooth>(count, [=](sycl::id<1> index) {
      size_t i = index[0];
      // Your code goes here.
      out[i] = in[i];
    });
  });

  sycl::host_accessor smooth{output, sycl::read_only};
  for (size_t i = 0; i < count; i++)
    std::cout << smooth[i] << (i + 1 < count ? " " : "\n");
}
