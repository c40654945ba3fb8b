#include <iostream>
#include <sycl/sycl.hpp>

constexpr size_t count = 8;

int main() {
  sycl::queue queue;
  int *readings = sycl::malloc_shared<int>(count, queue);
  int *rises = sycl::malloc_shared<int>(count, queue);
  for (size_t i = 0; i < count; i++)
    readings[i] = i * i;

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> tile{count, handler};
    sycl::nd_range<1> shape{count, count};
    handler.parallel_for<class Rises>(shape, [=](sycl::nd_item<1> item) {
      size_t me = item.get_local_id(0);
      tile[me] = readings[me];
      rises[me] = me == 0 ? 0 : tile[me] - tile[me - 1];
    });
  });
  queue.wait();

  for (size_t i = 0; i < count; i++)
    std::cout << rises[i] << (i + 1 < count ? " " : "\n");
  sycl::free(readings, queue);
  sycl::free(rises, queue);
}
