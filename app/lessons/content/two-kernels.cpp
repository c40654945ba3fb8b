#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int *value = sycl::malloc_shared<int>(1, queue);
  queue.single_task<class Start>([=] {
    *value = 21;
  });
  queue.wait();
  queue.single_task<class Double>([=] {
    *value *= 2;
  });
  queue.wait();

  auto name = queue.get_device().get_info<sycl::info::device::name>();
  std::cout << *value << " from " << name << "\n";
  sycl::free(value, queue);
}
