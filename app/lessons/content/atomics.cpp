#include <iostream>
#include <string>
#include <sycl/sycl.hpp>

constexpr size_t throws = 4096, sums = 13;

using Counter = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                 sycl::memory_scope::device>;

// A well-mixed number from 1 to 6, with no state to share.
int die(unsigned seed) {
  seed = (seed ^ seed >> 15) * 0x2c1b3c6d;
  seed = (seed ^ seed >> 12) * 0x297a2d39;
  return (seed ^ seed >> 15) % 6 + 1;
}

int main() {
  sycl::queue queue;
  int *counts = sycl::malloc_shared<int>(sums, queue);
  queue.fill(counts, 0, sums).wait();

  queue.parallel_for<class Dice>(throws, [=](sycl::id<1> i) {
    int sum = die(2 * i) + die(2 * i + 1);
    Counter{counts[sum]} += 1;
  });
  queue.wait();

  int total = 0;
  for (size_t sum = 2; sum < sums; sum++) {
    std::cout << sum << "\t" << std::string(counts[sum] / 16, '#') << "\n";
    total += counts[sum];
  }
  std::cout << total << " throws counted\n";
  sycl::free(counts, queue);
}
