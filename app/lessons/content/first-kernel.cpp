#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  // A queue sends work to one device: a GPU, or the CPU.
  sycl::queue queue;
  auto name = queue.get_device().get_info<sycl::info::device::name>();
  std::cout << "Running on " << name << "\n\n";

  // Both the host and the device can use shared memory.
  constexpr int count = 8;
  int *squares = sycl::malloc_shared<int>(count, queue);

  // The kernel runs once for each index, all in parallel.
  queue.parallel_for<class Square>(count, [=](sycl::id<1> index) {
    int n = index[0] + 1;
    squares[index] = n * n;
  });
  queue.wait();

  for (int i = 0; i < count; i++)
    std::cout << i + 1 << " squared is " << squares[i] << "\n";

  sycl::free(squares, queue);
}
