// Group algorithms agree with a serial loop for groups of awkward sizes, in work-groups and in sub-groups.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <iostream>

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
template <typename Group> unsigned wrong_answers(Group g, const int *input, std::int64_t *output) {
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

int main() {
  queue q;
  int *input = malloc_shared<int>(elements, q);
  for (int i = 0; i < elements; ++i)
    input[i] = i + 1;
  // A row for each sub-group that there can be.
  auto *output = malloc_device<std::int64_t>(elements * 1024, q);
  auto *wrong = malloc_shared<unsigned>(2 * 1024, q);

  for (const range<2> size : {range(1, 1), range(1, 7), range(3, 11), range(2, 34), range(10, 10), range(32, 32)}) {
    q.parallel_for(nd_range(size, size), [=](nd_item<2> it) {
       wrong[it.get_local_linear_id()] = wrong_answers(it.get_group(), input, output);
     }).wait();
    q.parallel_for(nd_range(size, size), [=](nd_item<2> it) {
       const sub_group sg = it.get_sub_group();
       wrong[1024 + it.get_local_linear_id()] = wrong_answers(sg, input, output + sg.get_group_linear_id() * elements);
     }).wait();

    unsigned in_group = 0, in_sub_group = 0;
    for (std::size_t i = 0; i < size.size(); ++i) {
      in_group |= wrong[i];
      in_sub_group |= wrong[1024 + i];
    }
    std::cout << size.size() << " items: wrong in the work-group " << in_group << ", in sub-groups " << in_sub_group
              << '\n';
  }
}
