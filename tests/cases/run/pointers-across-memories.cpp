// One pointer may lead to private, local, global, constant or captured data, and only the running kernel knows which.
#include <cstdint>
#include <iostream>
#include <sycl/sycl.hpp>

struct Cell {
  char tag;
  short weight;
  std::uint64_t total;
  const Cell *next;
};

static constexpr Cell fixed = {'t', -3, 1ull << 40, nullptr};

int main() {
  constexpr int count = 96, group = 32;
  sycl::queue q;
  Cell *cells = sycl::malloc_shared<Cell>(count + 5, q);
  auto *results = sycl::malloc_shared<std::uint64_t>(count, q);
  auto *sum = sycl::malloc_shared<double>(1, q);
  for (int i = 0; i < count + 5; ++i)
    cells[i] = {'g', short(i), 5000000000ull * i, nullptr};
  *sum = 0;
  const Cell captured{'c', 11, 123456789012, cells + count};

  q.submit([&](sycl::handler &h) {
     sycl::local_accessor<Cell> shared{group, h};
     sycl::local_accessor<std::uint64_t> highest{1, h};
     h.parallel_for(sycl::nd_range<1>{count, group}, [=](sycl::nd_item<1> item) {
       const int i = item.get_global_id(0), l = item.get_local_id(0);
       Cell mine[600];
       for (int k = 0; k < 600; ++k)
         mine[k] = {'p', short(k - i), std::uint64_t(k) << 33,
                    k % 3 == 0   ? &shared[(l + k) % group]
                    : k % 3 == 1 ? &captured
                                 : &fixed};
       shared[l] = {'l', short(-l), ~std::uint64_t(i), cells + count + i % 5};
       if (l == 0)
         highest[0] = 0;

       Cell *targets[] = {&mine[i * 6], &shared[l], cells + i};
       Cell *target = targets[i % 3];
       target->tag += i % 7;
       target->weight *= 3;
       sycl::group_barrier(item.get_group());

       std::uint64_t hash = 0;
       for (const Cell *cell = &mine[i * 5]; cell; cell = cell->next)
         hash = hash * 1000003 + cell->tag + cell->weight + cell->total;
       using sycl::memory_order, sycl::memory_scope;
       sycl::atomic_ref<std::uint64_t, memory_order::relaxed, memory_scope::work_group>{highest[0]}.fetch_max(hash);
       sycl::atomic_ref<double, memory_order::relaxed, memory_scope::device>{ *sum} += i + 0.25;
       sycl::group_barrier(item.get_group());
       results[i] = hash ^ highest[0] >> 1 ^ target->tag ^ target->weight;
     });
   }).wait();

  std::uint64_t all = 0;
  for (int i = 0; i < count; ++i)
    all = all * 31 + results[i];
  std::cout << results[0] << ' ' << results[1] << ' ' << results[2] << ' ' << all << ' ' << *sum << '\n';
  sycl::free(sum, q);
  sycl::free(results, q);
  sycl::free(cells, q);
}
