#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

constexpr size_t count = 6;

// With a buffer, you say how each kernel uses the data.
void double_with_buffer(sycl::queue &queue, std::vector<int> &numbers) {
  sycl::buffer buffer{numbers};
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor values{buffer, handler, sycl::read_write};
    handler.parallel_for<class InBuffer>(count, [=](sycl::id<1> i) {
      values[i] *= 2;
    });
  });
} // The buffer's destructor waits, and copies the result back.

// With USM, you have a pointer, and move the data yourself.
void double_with_usm(sycl::queue &queue, std::vector<int> &numbers) {
  int *values = sycl::malloc_device<int>(count, queue);
  queue.copy(numbers.data(), values, count).wait();
  queue.parallel_for<class InUsm>(count, [=](sycl::id<1> i) {
    values[i] *= 2;
  });
  queue.wait();
  queue.copy(values, numbers.data(), count).wait();
  sycl::free(values, queue);
}

void print(const char *label, const std::vector<int> &numbers) {
  std::cout << label;
  for (int number : numbers)
    std::cout << " " << number;
  std::cout << "\n";
}

int main() {
  sycl::queue queue;
  std::vector<int> numbers{1, 2, 3, 4, 5, 6};
  double_with_buffer(queue, numbers);
  print("buffer:", numbers);
  double_with_usm(queue, numbers);
  print("USM:   ", numbers);
}
