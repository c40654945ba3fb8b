#include <cstdlib>
#include <iostream>
#include <sycl/sycl.hpp>

// Estimates pi as the area under 4 / (1 + x * x) from 0 to 1.
// The number of strips is the program's argument.
int main(int argc, char **argv) {
  const int strips = argc > 1 ? std::atoi(argv[1]) : 1000;

  sycl::queue queue;
  float *area = sycl::malloc_shared<float>(1, queue);
  *area = 0;

  // A reduction combines one value from every work-item, with no race.
  auto total = sycl::reduction(area, sycl::plus<float>());
  auto add_strip = [=](sycl::id<1> strip, auto &sum) {
    float x = (strip[0] + 0.5f) / strips;
    sum += 4 / (1 + x * x) / strips;
  };
  queue.parallel_for<class Strips>(sycl::range<1>(strips), total, add_strip);
  queue.wait();

  std::cout.precision(4);
  std::cout << "With " << strips << " strips, pi is about " << *area << "\n";
  sycl::free(area, queue);
}
