#include <iostream>
#include <sycl/sycl.hpp>

namespace info = sycl::info::device;

int main() {
  for (const sycl::device &device : sycl::device::get_devices()) {
    std::cout << device.get_info<info::name>() << "\n"
              << "  kind             " << (device.is_gpu() ? "GPU" : "CPU")
              << "\n"
              << "  compute units    "
              << device.get_info<info::max_compute_units>() << "\n"
              << "  work-group size  "
              << device.get_info<info::max_work_group_size>() << "\n"
              << "  local memory     "
              << device.get_info<info::local_mem_size>() / 1024 << " KiB\n";

    // One program can use several devices, each through its own queue.
    sycl::queue queue{device};
    int *answer = sycl::malloc_shared<int>(1, queue);
    queue.single_task<class Answer>([=] {
      *answer = 6 * 7;
    });
    queue.wait();
    std::cout << "  6 * 7            " << *answer << "\n\n";
    sycl::free(answer, queue);
  }
}
