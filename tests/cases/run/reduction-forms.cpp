// Reductions of every form: several at once, over spans and buffers, with and without an identity.
#include <sycl/sycl.hpp>

#include <iostream>

using namespace sycl;

struct Best {
  int value;
  int index;
};

struct KeepBest {
  Best operator()(const Best &a, const Best &b) const {
    return a.value > b.value || (a.value == b.value && a.index < b.index) ? a : b;
  }
};

int value_of(std::size_t i) { return i % 10007 * 7919 % 10007; }

int main() {
  queue q;
  const property_list fresh{property::reduction::initialize_to_identity()};
  auto *sum = malloc_shared<long long>(1, q);
  auto *bins = malloc_shared<unsigned>(5, q);
  auto *best = malloc_shared<Best>(1, q);
  auto *lowest = malloc_shared<float>(1, q);

  const auto reset = [&] {
    *sum = 1000000000000;
    std::fill_n(bins, 5, 100);
    *best = {-1, -1};
    *lowest = -5;
  };
  const auto show = [&] {
    std::cout << *sum << " | " << bins[0] << ' ' << bins[2] << ' ' << bins[4] << " | " << best->value << " at "
              << best->index << " | " << *lowest << '\n';
  };
  const auto visit = [](std::size_t i, auto &total, auto &counts, auto &top, auto &least) {
    total.combine(value_of(i));
    ++counts[value_of(i) % 5];
    if (i % 3 == 0)
      top.combine({value_of(i), static_cast<int>(i)});
    least.combine(value_of(i + 1) + 0.5f);
  };

  for (const range<2> size : {range(1, 1), range(13, 79), range(1201, 1003)}) {
    reset();
    q.parallel_for<class OverRange>(size, reduction(sum, plus<>()), reduction(span<unsigned, 5>(bins, 5), plus<>()),
                                    reduction(best, KeepBest()), reduction(lowest, minimum<>(), fresh),
                                    [=](item<2> it, auto &...reducers) { visit(it.get_linear_id(), reducers...); })
        .wait();
    show();
  }

  for (const std::size_t group_size : {1, 50}) {
    reset();
    q.parallel_for(nd_range<1>(1500, group_size), reduction(sum, std::plus<>(), fresh),
                   reduction(span<unsigned, 5>(bins, 5), 0u, plus<>(), fresh), reduction(best, KeepBest()),
                   reduction(lowest, minimum<float>()),
                   [=](nd_item<1> it, auto &...reducers) {
                     if (it.get_global_id(0) < 1400)
                       visit(it.get_global_id(0), reducers...);
                   })
        .wait();
    show();
  }

  for (const std::size_t count : {1, 10}) {
    unsigned product = 77;
    {
      buffer result(&product, range(1));
      q.submit([&](handler &h) {
        auto multiply = reduction(result, h, 1u, [](unsigned a, unsigned b) { return a * b; }, fresh);
        h.parallel_for(range(count), multiply, [](id<1> i, auto &r) { r.combine(i + r.identity()); });
      });
    }
    std::cout << count << "! = " << product << '\n';
  }
  sycl::free(sum, q);
  sycl::free(bins, q);
  sycl::free(best, q);
  sycl::free(lowest, q);
}
