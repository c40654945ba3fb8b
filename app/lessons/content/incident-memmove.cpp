#include <cstring>
#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  char *text = sycl::malloc_shared<char>(32, queue);
  std::strcpy(text, "    indented");

  // How much to move is known only as the kernel runs.
  queue.single_task<class Unindent>([=] {
    size_t spaces = 0, length = 0;
    while (text[spaces] == ' ')
      spaces++;
    while (text[spaces + length] != '\0')
      length++;
    std::memmove(text, text + spaces, length + 1);
  });
  queue.wait();

  std::cout << "[" << text << "]\n";
  sycl::free(text, queue);
}
