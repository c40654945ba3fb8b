#include <cstdio>
#include <sycl/sycl.hpp>

constexpr size_t count = 16;

struct Row {
  int group, lane, value, left, total;
};

int main() {
  sycl::queue queue;
  Row *rows = sycl::malloc_shared<Row>(count, queue);

  auto kernel = [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
    sycl::sub_group lanes = item.get_sub_group();
    int lane = lanes.get_local_linear_id();
    int value = 10 * item.get_global_id(0);

    // Every lane makes both calls, and gets values from the others.
    int left = sycl::select_from_group(lanes, value, lane == 0 ? 0 : lane - 1);
    int total = sycl::reduce_over_group(lanes, value, sycl::plus<>());

    int group = lanes.get_group_linear_id();
    rows[item.get_global_id(0)] = {group, lane, value, left, total};
  };
  queue.parallel_for<class Lanes>(sycl::nd_range<1>{count, count}, kernel);
  queue.wait();

  std::printf("sub-group  lane  value  left  total\n");
  for (size_t i = 0; i < count; i++) {
    auto [group, lane, value, left, total] = rows[i];
    std::printf("%9d %5d %6d %5d %6d\n", group, lane, value, left, total);
  }
  sycl::free(rows, queue);
}
