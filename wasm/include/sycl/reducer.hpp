// What a work-item adds its values to.
#pragma once

#include <sycl/detail/combiner.hpp>

namespace sycl {

template <typename T, typename BinaryOperation, int Dimensions, bool HasIdentity> class reducer {
  using combiner = detail::combiner<T, BinaryOperation, HasIdentity>;
  using partial = typename combiner::partial;

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const combiner &combine, partial *values) : combine_(combine), values_(values) {}
  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  reducer &combine(const T &value) {
    static_assert(Dimensions == 0, "a reduction over a span combines into one element: write reducer[i]");
    *values_ = combine_(*values_, value);
    return *this;
  }

  reducer<T, BinaryOperation, 0, HasIdentity> operator[](std::size_t index) {
    static_assert(Dimensions == 1, "only a reduction over a span has elements");
    return {combine_, values_ + index};
  }

  T identity() const {
    static_assert(HasIdentity, "this reduction has no identity: pass one to sycl::reduction");
    return combiner::value_of(combine_.identity);
  }

  reducer &operator+=(const T &value) { return shorthand<plus>(value); }
  reducer &operator*=(const T &value) { return shorthand<multiplies>(value); }
  reducer &operator&=(const T &value) { return shorthand<bit_and>(value); }
  reducer &operator|=(const T &value) { return shorthand<bit_or>(value); }
  reducer &operator^=(const T &value) { return shorthand<bit_xor>(value); }
  reducer &operator++() { return shorthand<plus>(T(1)); }
  void operator++(int) { ++*this; }

private:
  template <template <typename> class Operation> reducer &shorthand(const T &value) {
    static_assert(detail::is_operation<BinaryOperation, Operation>,
                  "this operator is not the reduction's operation: call combine()");
    return combine(value);
  }

  const combiner &combine_;
  partial *values_;
};

} // namespace sycl
