// A stock program, which stands in for one that the report does not show.
#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>
int part_0(sycl::queue &queue);

int main() {
  sycl::queue queue;
  auto name = queue.get_device().get_info<sycl::info::device::name>();
  std::cout << "Running on " << name << std::endl;

  std::vector<int> a{1, 2, 3, 4}, b{10, 20, 30, 40};
  {
    sycl::buffer left{a}, right{b};
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor sum{left, handler, sycl::read_write};
      sycl::accessor term{right, handler, sycl::read_only};
      handler.parallel_for<class Add>(
          left.get_range(), [=](sycl::id<1> i) { sum[i] += term[i]; });
    });
  }
  for (int value : a)
    std::cout << value << "\n";
  std::cout << part_0(queue) << "\n";
}
