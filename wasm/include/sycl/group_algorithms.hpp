// Algorithms over one value from each work-item of a group.
#pragma once

#include <sycl/group_functions.hpp>
#include <sycl/known_identity.hpp>

namespace sycl {
namespace detail {

template <typename Operation, typename T> constexpr T required_identity() {
  static_assert(has_known_identity_v<Operation, T>,
                "this operation has no known identity for this type: pass an initial value");
  if constexpr (has_known_identity_v<Operation, T>)
    return known_identity_v<Operation, T>;
  else
    return T();
}

} // namespace detail

template <typename Group, detail::if_group<Group> = 0> bool any_of_group(Group g, bool predicate) {
  return detail::reduce(g, static_cast<unsigned>(predicate), bit_or<unsigned>()) != 0;
}

template <typename Group, detail::if_group<Group> = 0> bool all_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, !predicate);
}

template <typename Group, detail::if_group<Group> = 0> bool none_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, predicate);
}

template <typename Group, typename T, typename Predicate, detail::if_group<Group> = 0>
bool any_of_group(Group g, T x, Predicate predicate) {
  return sycl::any_of_group(g, predicate(x));
}

template <typename Group, typename T, typename Predicate, detail::if_group<Group> = 0>
bool all_of_group(Group g, T x, Predicate predicate) {
  return sycl::all_of_group(g, predicate(x));
}

template <typename Group, typename T, typename Predicate, detail::if_group<Group> = 0>
bool none_of_group(Group g, T x, Predicate predicate) {
  return sycl::none_of_group(g, predicate(x));
}

template <typename Group, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T reduce_over_group(Group g, T x, BinaryOperation operation) {
  return detail::reduce(g, x, operation);
}

template <typename Group, typename V, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T reduce_over_group(Group g, V x, T init, BinaryOperation operation) {
  return operation(init, detail::reduce(g, static_cast<T>(x), operation));
}

template <typename Group, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T inclusive_scan_over_group(Group g, T x, BinaryOperation operation) {
  return detail::scan(g, x, operation).inclusive;
}

template <typename Group, typename V, typename BinaryOperation, typename T, detail::if_group<Group> = 0>
T inclusive_scan_over_group(Group g, V x, BinaryOperation operation, T init) {
  return operation(init, detail::scan(g, static_cast<T>(x), operation).inclusive);
}

template <typename Group, typename V, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T exclusive_scan_over_group(Group g, V x, T init, BinaryOperation operation) {
  const T before = detail::scan(g, static_cast<T>(x), operation).exclusive;
  if (detail::rank_in(g) == 0)
    return init;
  return operation(init, before);
}

template <typename Group, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T exclusive_scan_over_group(Group g, T x, BinaryOperation operation) {
  return sycl::exclusive_scan_over_group(g, x, detail::required_identity<BinaryOperation, T>(), operation);
}

} // namespace sycl
