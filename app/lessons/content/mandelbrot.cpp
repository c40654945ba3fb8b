#include <iostream>
#include <sycl/sycl.hpp>

constexpr int rows = 27, columns = 64, limit = 60;

// Ordinary functions can be called from a kernel.
int steps_to_escape(float re, float im) {
  float x = 0, y = 0;
  int steps = 0;
  for (; steps < limit && x * x + y * y <= 4; steps++) {
    float next_x = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next_x;
  }
  return steps;
}

int main() {
  sycl::queue queue;
  sycl::buffer<int, 2> picture{sycl::range{rows, columns}};

  queue.submit([&](sycl::handler &handler) {
    sycl::accessor out{picture, handler, sycl::write_only, sycl::no_init};
    handler.parallel_for<class Escape>(out.get_range(), [=](sycl::id<2> at) {
      float re = -2.1f + 2.8f * at[1] / (columns - 1);
      float im = -1.2f + 2.4f * at[0] / (rows - 1);
      out[at] = steps_to_escape(re, im);
    });
  });

  // A host accessor waits for the kernel and fetches its result.
  sycl::host_accessor steps{picture, sycl::read_only};
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      int n = steps[row][column];
      std::cout << (n == limit ? '@' : " .:-=+*#"[std::min(n / 3, 7)]);
    }
    std::cout << "\n";
  }
}
