#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

constexpr size_t n = 5;

int main() {
  sycl::queue queue;
  int *side = sycl::malloc_shared<int>(n, queue);
  int *area = sycl::malloc_shared<int>(n, queue);
  int *edge = sycl::malloc_shared<int>(n, queue);
  int *cost = sycl::malloc_shared<int>(n, queue);

  auto sides = queue.parallel_for<class Sides>(n, [=](sycl::id<1> i) {
    side[i] = i + 1;
  });

  // These two need the sides, but not each other.
  auto areas = queue.parallel_for<class Areas>(n, sides, [=](sycl::id<1> i) {
    area[i] = side[i] * side[i];
  });
  auto edges = queue.parallel_for<class Edges>(n, sides, [=](sycl::id<1> i) {
    edge[i] = 4 * side[i];
  });

  std::vector<sycl::event> both{areas, edges};
  queue.parallel_for<class Costs>(n, both, [=](sycl::id<1> i) {
    cost[i] = 10 * area[i] + edge[i];
  });
  queue.wait();

  for (size_t i = 0; i < n; i++)
    std::cout << "a fenced lawn of side " << side[i] << " costs " << cost[i]
              << "\n";
  for (int *memory : {side, area, edge, cost})
    sycl::free(memory, queue);
}
