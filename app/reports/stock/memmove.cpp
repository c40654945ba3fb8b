// A stock program, which stands in for one that the report does not show.
#include <cstring>
#include <iostream>
#include <sycl/sycl.hpp>
int part_0(sycl::queue &queue);

int main() {
  sycl::queue queue;
  char *text = sycl::malloc_shared<char>(16, queue);
  std::strcpy(text, "..overlap");

  // The compiler cannot know how long the move is.
  std::size_t length = std::strlen(text) - 1;
  queue.single_task<class Shift>([=] { std::memmove(text, text + 2, length); });
  queue.wait();

  std::cout << text << "\n";
  std::cout << part_0(queue) << "\n";
  sycl::free(text, queue);
}
