// The source of the files beside it.
#include <sycl/sycl.hpp>
#include <cstdio>

class Square;

int main() {
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(4, q);
  q.parallel_for<Square>(4, [=](sycl::id<1> i) { p[i] = i * i; }).wait();
  std::printf("%d\n", p[3]);
  sycl::free(p, q);
}
