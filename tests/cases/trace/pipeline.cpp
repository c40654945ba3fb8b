// One of everything that a trace shows. Tests find lines by their comments.
#include <sycl/sycl.hpp>

#include <cstdlib>
#include <iostream>
#include <vector>

struct Particle {
  float x, y, mass;
};

int *scratch(sycl::queue &q) {
  return sycl::malloc_device<int>(64, q); // helper
}

int main(int argc, char **argv) {
  sycl::queue q;
  std::vector<float> input(32 * 48, 1.0f), output(32 * 48);
  {
    sycl::buffer<float, 2> grid(input.data(), sycl::range<2>(32, 48)); // grid
    sycl::buffer<float, 2> result(output.data(), sycl::range<2>(32, 48));
    q.submit([&](sycl::handler &h) { // ramp
      sycl::accessor g(grid, h);
      h.parallel_for<class Ramp>(sycl::nd_range<2>({32, 48}, {8, 16}), [=](sycl::nd_item<2> item) {
        g[item.get_global_id()] += item.get_global_linear_id();
      });
    });
    q.submit([&](sycl::handler &h) { // twice
      sycl::accessor g(grid, h, sycl::read_only);
      sycl::accessor r(result, h, sycl::write_only);
      h.parallel_for<class Twice>(grid.get_range(), [=](sycl::id<2> i) { r[i] = 2 * g[i]; });
    });
    q.submit([&](sycl::handler &h) { // clear
      h.fill(sycl::accessor(grid, h, sycl::write_only), -1.0f);
    });
    sycl::host_accessor seen(result, sycl::read_only); // look
    std::cout << seen[1][1] << '\n';
  }

  int *numbers = scratch(q);
  auto *total = sycl::malloc_shared<int>(1, q);
  auto *particles = sycl::malloc_host<Particle>(4, q);
  std::vector<sycl::float4, sycl::usm_allocator<sycl::float4, sycl::usm::alloc::shared>> colours(8, q); // allocator
  *total = 0;
  sycl::event filled = q.fill(numbers, 3, 64);                                                      // fill
  sycl::event added = q.parallel_for<class Add>(64, filled, [=](sycl::id<1> i) { numbers[i] += i; }); // add
  q.parallel_for<class Sum>(sycl::range<1>(64), added, sycl::reduction(total, sycl::plus<>()),      // sum
                            [=](sycl::id<1> i, auto &sum) { sum += numbers[i]; });
  q.submit([&](sycl::handler &h) { // groups
    h.parallel_for_work_group<class Groups>(sycl::range<3>(2, 2, 2), sycl::range<3>(2, 4, 8), [=](sycl::group<3>) {});
  });
  q.ext_oneapi_submit_barrier(); // barrier
  int last = 0;
  q.memcpy(&last, numbers + 63, sizeof last); // copy
  q.wait();                                   // wait
  std::cout << *total << ' ' << last << '\n';

  sycl::queue ordered(sycl::property::queue::in_order{});
  const int steps = argc > 1 ? std::atoi(argv[1]) : 3;
  for (int step = 0; step < steps; ++step)
    ordered.single_task<class Step>([=] { ++*total; }); // step
  ordered.submit([&](sycl::handler &h) { h.host_task([=] { *total *= 2; }); }).wait(); // task
  std::cout << *total << std::endl;

  if (argc > 2) {
    ordered.single_task<class Spin>([=] { // spin
      while (*static_cast<volatile int *>(total))
        ;
    });
    std::cout << "submitted" << std::endl;
    for (volatile bool spins = argv[2][0] == 's'; spins;)
      ;
    std::abort();
  }
  for (void *memory : {(void *)numbers, (void *)total, (void *)particles})
    sycl::free(memory, q);
}
