// Roundings that a shader compiler is free to change, and C++ is not: fma's single one, and a compensated sum's.
#include <cstdio>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  float *x = sycl::malloc_shared<float>(8, q);
  x[0] = 1 + 0x1p-12f;
  x[1] = -(1 + 0x1p-11f);
  x[2] = 0x1p-60f;
  x[3] = 0.1f;
  q.single_task([=] {
#pragma clang fp reassociate(off) contract(off)
     x[4] = sycl::fma(x[0], x[0], x[1]);
     x[5] = sycl::fma(x[0], x[0], x[2]);
     float sum = 0, lost = 0;
     for (int i = 0; i < 20000; ++i) {
       const float term = x[3] - lost, next = sum + term;
       lost = (next - sum) - term;
       sum = next;
     }
     x[6] = sum;
     x[7] = (x[3] * 77 + 0x1.8p23f) - 0x1.8p23f;
   }).wait();
  std::printf("%a %a %.9g %.9g\n", x[4], x[5], x[6], x[7]);
  sycl::free(x, q);
}
