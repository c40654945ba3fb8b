// Kernels that are launched again and again. The last round divides by zero.
#include <sycl/sycl.hpp>

#include <iostream>

int main() {
  sycl::queue q(sycl::property::queue::in_order{});
  int *count = sycl::malloc_shared<int>(3, q), *flag = count + 1, *share = count + 2;
  *count = 0;
  const auto step = [=] { ++*count; };
  for (int left = 3; left >= 0; --left) {
    q.single_task(step);
    q.single_task(step);
    try {
      q.wait();
      throw 0;
    } catch (int) {
      q.memset(flag, left == 3, sizeof *flag).wait();
    }
    // It is brief the first time, and then waits for the host.
    q.single_task([=] {
      while (!*static_cast<volatile int *>(flag))
        ;
    });
    *static_cast<volatile int *>(flag) = 1;
    q.wait();
    std::cout << *count << std::endl;
    q.single_task([=] { *share = *count / left; }).wait();
  }
}
