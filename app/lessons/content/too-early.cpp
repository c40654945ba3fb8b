#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

int main() {
  std::vector<float> celsius{-40, 0, 37, 100};
  std::vector<float> fahrenheit(celsius.size());

  sycl::queue queue;
  sycl::buffer from{celsius}, to{fahrenheit};
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor in{from, handler, sycl::read_only};
    sycl::accessor out{to, handler, sycl::write_only};
    handler.parallel_for<class Convert>(celsius.size(), [=](sycl::id<1> i) {
      out[i] = in[i] * 1.8f + 32;
    });
  });
  queue.wait();

  for (float degrees : fahrenheit)
    std::cout << degrees << "\n";
}
