// What sycl::reduction returns, and the partial results of it that each work-item keeps.
#pragma once

#include <sycl/detail/collectives.hpp>
#include <sycl/reducer.hpp>

namespace sycl::detail {

// `Target` is a pointer to, or an accessor of, `Extent` values.
template <typename Target, typename Combiner, int Dimensions, std::size_t Extent> struct reduction_variable {
  using partial = typename Combiner::partial;
  using reducer_type =
      reducer<typename Combiner::value_type, typename Combiner::operation_type, Dimensions, Combiner::has_identity>;
  static constexpr std::size_t extent = Extent;

  Target target;
  Combiner combine;
  bool initializes_target;

  // What the first launch leaves: a row of `columns` partial results for each element.
  partial *partials = nullptr;
  std::size_t columns = 0;

  partial *row(std::size_t element) const { return partials + element * columns; }

  // Folds every `step`th of an element's first `count` partial results into the one at `column`, or, when that is all
  // of them, into the target.
  void fold(std::size_t element, std::size_t column, std::size_t step, std::size_t count) const {
    if (element >= Extent)
      return;
    partial folded = combine.identity;
    for (std::size_t i = column; i < count; i += step)
      folded = combine(folded, row(element)[i]);

    if (step > 1)
      row(element)[column] = folded;
    else
      target[element] = Combiner::value_of(initializes_target ? folded : combine(target[element], folded));
  }
};

template <typename T> inline constexpr bool is_reduction = false;
template <typename Target, typename Combiner, int Dimensions, std::size_t Extent>
inline constexpr bool is_reduction<reduction_variable<Target, Combiner, Dimensions, Extent>> = true;

template <typename Reduction> class accumulator {
public:
  explicit accumulator(const Reduction &reduction) : reduction_(reduction) {
    for (std::size_t element = 0; element < Reduction::extent; ++element)
      place(values_ + element, reduction.combine.identity);
  }
  ~accumulator() {}

  // Not a member: an object that points into itself stays in private memory, and the kernel's arguments with it.
  typename Reduction::reducer_type reducer() { return {reduction_.combine, values_}; }

  void store(std::size_t column) const {
    for (std::size_t element = 0; element < Reduction::extent; ++element)
      place(reduction_.row(element) + column, values_[element]);
  }

  template <int Dimensions> void store_for_group(const group<Dimensions> &members) const {
#pragma nounroll
    for (std::size_t element = 0; element < Reduction::extent; ++element) {
      const auto total = reduce(members, values_[element], reduction_.combine);
      if (members.leader())
        place(reduction_.row(element) + members.get_group_linear_id(), total);
    }
  }

private:
  const Reduction &reduction_;
  // In a union, since the type may have no default constructor.
  union {
    typename Reduction::partial values_[Reduction::extent];
  };
};

} // namespace sycl::detail
