// The SYCL 1.2.1 spellings of selectors, accessors and launches with an offset.
#include <CL/sycl.hpp>
using namespace cl::sycl;
using namespace std; // `queue` must not become ambiguous.

class any_device : public device_selector {
  int operator()(const device &) const override { return 1; }
};

int main() {
  queue q{default_selector{}};
  const any_device selector;
  std::cout << "selected: " << selector.select_device().get_info<info::device::is_available>() << "\n";

  int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8}, total = 0;
  {
    buffer<int, 1> input(numbers, range<1>(8)), sum(&total, 1), mirrored(range<1>(8));
    q.submit([&](handler &cgh) {
      auto in = input.get_access<access::mode::read, access::target::constant_buffer>(cgh);
      auto out = mirrored.get_access<access::mode::discard_write>(cgh);
      auto counter = sum.get_access<access::mode::atomic>(cgh);
      accessor<int, 1, access::mode::read_write, access::target::local> tile(range<1>(4), cgh);
      cgh.parallel_for<class mirror>(nd_range<1>(range<1>(8), range<1>(4)), [=](nd_item<1> it) {
        tile[it.get_local_id(0)] = in[it.get_global_id(0)];
        it.barrier(access::fence_space::local_space);
        out[it.get_global_id()] = tile[3 - it.get_local_id(0)];
        counter[0].fetch_add(in[it.get_global_id(0)]);
      });
    });
    q.submit([&](handler &cgh) {
      accessor<int, 1, access::mode::read_write, access::target::global_buffer> out(mirrored, cgh);
      cgh.parallel_for<class shifted>(range<1>(2), id<1>(5), [=](item<1> it) { out.get_pointer()[it[0]] *= 10; });
    });
    auto view = mirrored.get_access<access::mode::read>();
    for (size_t i = 0; i < view.get_count(); ++i)
      std::cout << view[i] << " ";
    std::cout << "in " << mirrored.get_size() << " bytes\n";
  }
  std::cout << "total: " << total << "\n";
}
