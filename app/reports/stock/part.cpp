// Stock code, which stands in for a file that the report does not show.
#include <sycl/sycl.hpp>

int part_0(sycl::queue &queue) {
  int *answer = sycl::malloc_shared<int>(1, queue);
  queue.single_task<class part_0_kernel>([=] { *answer = 42; }).wait();
  int result = *answer;
  sycl::free(answer, queue);
  return result;
}
