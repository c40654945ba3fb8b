// Its argument says how a work-group parts. It prints the sum of what the work-items wrote.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <numeric>
#include <string>

int main(int, char **argv) {
  const std::string mode = argv[1];
  sycl::queue queue{sycl::property::queue::in_order{}};
  int *data = sycl::malloc_shared<int>(1024, queue);
  queue.fill(data, 0, 1024);

  // A launch is right if whole groups return.
  const auto return_from = [&](int size) {
    queue.parallel_for(sycl::nd_range<1>(64, 16), [=](sycl::nd_item<1> item) {
      if (item.get_global_id(0) >= size)
        return;
      data[item.get_global_id(0)] += 1;
      sycl::group_barrier(item.get_group()); // early-return
      data[item.get_global_id(0)] += 1;
    });
  };
  if (mode == "whole-groups")
    return_from(32);
  if (mode == "early-return") {
    return_from(32);
    return_from(40);
    queue.wait();
    return_from(40);
  }
  if (mode == "two-barriers")
    queue.parallel_for(sycl::nd_range<1>(1024, 1024), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      for (int step = 0; step < 1 + id % 2; ++step)
        sycl::group_barrier(item.get_group());
      data[id] = 1;
      sycl::group_barrier(item.get_group()); // two-barriers
    });
  if (mode == "either-branch")
    queue.parallel_for(sycl::nd_range<2>({8, 16}, {8, 8}), [=](sycl::nd_item<2> item) {
      int &own = data[item.get_global_linear_id()];
      own = sycl::reduce_over_group(item.get_sub_group(), 1, sycl::bit_or<>());
      if (item.get_local_id(0) < 4) {
        sycl::group_barrier(item.get_group());
        own *= 3;
      } else {
        own += data[1023];
        sycl::group_barrier(item.get_group()); // either-branch
      }
    });
  queue.wait();
  std::printf("%d\n", std::accumulate(data, data + 1024, 0));
  sycl::free(data, queue);
}
