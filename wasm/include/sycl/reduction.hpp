// Describes a reduction variable to parallel_for.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/reduction_variable.hpp>
#include <sycl/properties.hpp>
#include <sycl/span.hpp>

namespace sycl {
namespace detail {

// These throw where the specification says to.
bool initializes_reduction(const property_list &properties, bool has_identity);
void check_reduction_buffer(std::size_t elements);

template <int Dimensions = 0, std::size_t Extent = 1, typename Target, typename Combiner>
reduction_variable<Target, Combiner, Dimensions, Extent> make_reduction(const Target &target, const Combiner &combine,
                                                                        const property_list &properties) {
  static_assert(Extent != dynamic_extent, "a reduction needs a span with a fixed size: sycl::span<T, N>");
  return {target, combine, initializes_reduction(properties, Combiner::has_identity)};
}

// The only element of a buffer of any number of dimensions.
template <typename T, int Dimensions> class buffer_element {
public:
  template <typename Allocator>
  buffer_element(buffer<T, Dimensions, Allocator> &variable, handler &commands) : access_(variable, commands) {
    check_reduction_buffer(variable.size());
  }

  T &operator[](std::size_t) const { return access_[id<Dimensions>()]; }

private:
  accessor<T, Dimensions, access_mode::read_write> access_;
};

template <typename T> using not_deduced = std::enable_if_t<true, T>;

// Keeps `reduction(variable, operation, property)` from reading as an identity and an operation.
template <typename Operation, typename T>
using if_combines = std::enable_if_t<std::is_invocable_v<Operation &, const T &, const T &>, int>;

} // namespace detail

template <typename T, typename BinaryOperation>
auto reduction(T *variable, BinaryOperation operation, const property_list &properties = {}) {
  return detail::make_reduction(variable, detail::make_combiner<T>(operation), properties);
}

template <typename T, typename BinaryOperation, detail::if_combines<BinaryOperation, T> = 0>
auto reduction(T *variable, const detail::not_deduced<T> &identity, BinaryOperation operation,
               const property_list &properties = {}) {
  return detail::make_reduction(variable, detail::make_combiner<T>(operation, identity), properties);
}

template <typename T, std::size_t Extent, typename BinaryOperation>
auto reduction(span<T, Extent> variables, BinaryOperation operation, const property_list &properties = {}) {
  return detail::make_reduction<1, Extent>(variables.data(), detail::make_combiner<T>(operation), properties);
}

template <typename T, std::size_t Extent, typename BinaryOperation, detail::if_combines<BinaryOperation, T> = 0>
auto reduction(span<T, Extent> variables, const detail::not_deduced<T> &identity, BinaryOperation operation,
               const property_list &properties = {}) {
  return detail::make_reduction<1, Extent>(variables.data(), detail::make_combiner<T>(operation, identity), properties);
}

template <typename T, int Dimensions, typename Allocator, typename BinaryOperation>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &commands, BinaryOperation operation,
               const property_list &properties = {}) {
  return detail::make_reduction(detail::buffer_element<T, Dimensions>(variable, commands),
                                detail::make_combiner<T>(operation), properties);
}

template <typename T, int Dimensions, typename Allocator, typename BinaryOperation,
          detail::if_combines<BinaryOperation, T> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &commands, const detail::not_deduced<T> &identity,
               BinaryOperation operation, const property_list &properties = {}) {
  return detail::make_reduction(detail::buffer_element<T, Dimensions>(variable, commands),
                                detail::make_combiner<T>(operation, identity), properties);
}

} // namespace sycl
