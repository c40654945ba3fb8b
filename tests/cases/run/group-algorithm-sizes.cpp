// Group algorithms agree with a serial loop for groups of awkward sizes, in work-groups and in sub-groups.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <iostream>
#include <numeric>

using namespace sycl;

struct Triple {
  char tag;
  short small;
  float weight;
  std::int64_t big;
};

constexpr int elements = 150;

int value_of(int rank) { return rank * 37 % 101 - 20; }

// One bit for each algorithm that gave this work-item a wrong answer.
unsigned wrong_answers(group<2> g, const int *input, std::int64_t *output) {
  const int rank = g.get_local_linear_id(), size = g.get_local_linear_range(), mine = value_of(rank);
  int before = 0, total = 0, highest_so_far = -1000, highest = -1000;
  for (int other = 0; other < size; ++other) {
    total += value_of(other);
    highest = max(highest, value_of(other));
    if (other < rank)
      before += value_of(other);
    if (other <= rank)
      highest_so_far = highest;
  }

  unsigned wrong = 0, bit = 1;
  const auto expect = [&](bool right) {
    wrong |= right ? 0 : bit;
    bit *= 2;
  };
  expect(reduce_over_group(g, mine, std::int64_t{1} << 40, plus<>()) == total + (std::int64_t{1} << 40));
  expect(exclusive_scan_over_group(g, mine, plus<int>()) == before);
  expect(inclusive_scan_over_group(g, static_cast<float>(mine), maximum<>()) == highest_so_far);
  const int2 extremes = reduce_over_group(g, int2(mine, -rank), maximum<int2>());
  expect(extremes.x() == highest && extremes.y() == 0);
  const Triple last = group_broadcast(g, Triple{'x', static_cast<short>(rank), 0.5f, mine * 10000000000LL}, size - 1);
  expect(last.tag == 'x' && last.small == size - 1 && last.big == value_of(size - 1) * 10000000000LL);
  expect(any_of_group(g, rank == size - 1));
  expect(!all_of_group(g, rank, [](int r) { return r > 0; }));
  expect(joint_none_of(g, input, input + elements, [](int x) { return x > elements; }));
  expect(joint_reduce(g, input, input + elements, plus<>()) == elements * (elements + 1) / 2);
  joint_exclusive_scan(g, input, input + elements, output, std::int64_t{5}, plus<>());
  group_barrier(g);
  const int probe = elements - 1 - rank % elements;
  expect(output[probe] == 5 + probe * (probe + 1) / 2);
  return wrong;
}

// The last sub-group is short, whatever their size.
bool is_wrong(sub_group g, const int *input, int *output) {
  const int size = g.get_local_linear_range();
  joint_inclusive_scan(g, input, input + elements, output, plus<>());
  group_barrier(g);
  const int probe = elements - 1 - g.get_local_linear_id();
  return group_broadcast(g, output[probe], size - 1) != (elements - size + 1) * (elements - size + 2) / 2;
}

int main() {
  queue q;
  int *input = malloc_shared<int>(elements, q);
  std::iota(input, input + elements, 1);
  auto *output = malloc_device<std::int64_t>(elements, q);
  auto *wrong = malloc_shared<unsigned>(1024, q);
  const auto any_wrong = [&](std::size_t count) { return std::accumulate(wrong, wrong + count, 0u, bit_or<>()); };

  for (const range<2> size : {range(1, 1), range(3, 11), range(10, 10), range(32, 32)}) {
    std::fill_n(wrong, size.size(), 1);
    q.parallel_for(nd_range(size, size), [=](nd_item<2> it) {
       wrong[it.get_local_linear_id()] = wrong_answers(it.get_group(), input, output);
     }).wait();
    std::cout << "wrong in a work-group of " << size.size() << ": " << any_wrong(size.size()) << '\n';
  }

  constexpr std::size_t items = 67;
  int *rows = malloc_device<int>(items * elements, q);
  std::fill_n(wrong, items, 1);
  q.parallel_for(nd_range<1>(items, items), [=](nd_item<1> it) {
     const sub_group g = it.get_sub_group();
     wrong[it.get_local_id()] = is_wrong(g, input, rows + g.get_group_linear_id() * elements);
   }).wait();
  std::cout << "wrong in sub-groups: " << any_wrong(items) << '\n';
  sycl::free(input, q);
  sycl::free(output, q);
  sycl::free(wrong, q);
  sycl::free(rows, q);
}
