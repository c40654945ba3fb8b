#include <iostream>
#include <numeric>
#include <sycl/sycl.hpp>
#include <vector>

constexpr size_t groups = 4, group_size = 64, count = groups * group_size;

int main() {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);

  sycl::queue queue;
  sycl::buffer input{numbers};
  sycl::buffer<int> sums{groups};

  queue.submit([&](sycl::handler &handler) {
    sycl::accessor in{input, handler, sycl::read_only};
    sycl::accessor out{sums, handler, sycl::write_only, sycl::no_init};
    // The work-items of one group share this local memory.
    sycl::local_accessor<int> partial{group_size, handler};

    sycl::nd_range<1> shape{count, group_size};
    handler.parallel_for<class TreeSum>(shape, [=](sycl::nd_item<1> item) {
      size_t me = item.get_local_id(0);
      partial[me] = in[item.get_global_id()];

      // Each round folds the upper half onto the lower half.
      for (size_t half = group_size / 2; half > 0; half /= 2) {
        sycl::group_barrier(item.get_group());
        if (me < half)
          partial[me] += partial[me + half];
      }
      if (me == 0)
        out[item.get_group(0)] = partial[0];
    });
  });

  sycl::host_accessor sum{sums, sycl::read_only};
  for (size_t group = 0; group < groups; group++)
    std::cout << "group " << group << " adds up to " << sum[group] << "\n";
  std::cout << "total " << std::accumulate(sum.begin(), sum.end(), 0) << "\n";
}
