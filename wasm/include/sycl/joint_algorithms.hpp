// Algorithms in which the work-items of a group share the work on one range of memory.
#pragma once

#include <sycl/detail/combiner.hpp>
#include <sycl/group_algorithms.hpp>

#include <iterator>

namespace sycl {
namespace detail {

template <typename Pointer> using pointee_t = std::remove_cv_t<typename std::iterator_traits<Pointer>::value_type>;

template <typename T, typename Group, typename Pointer, typename Combiner>
auto joint_fold(Group g, Pointer first, Pointer last, const Combiner &combine) {
  auto folded = combine.identity;
  for (std::ptrdiff_t i = rank_in(g); i < last - first; i += size_of(g))
    folded = combine(folded, static_cast<T>(first[i]));
  return reduce(g, folded, combine);
}

// Takes one element for each work-item at a time, and reads before it writes, so the output may be the input.
template <bool Inclusive, typename T, typename Group, typename In, typename Out, typename Combiner>
Out joint_scan(Group g, In first, In last, Out result, const Combiner &combine, typename Combiner::partial carry) {
  using partial = typename Combiner::partial;
  const std::ptrdiff_t count = last - first;
  for (std::ptrdiff_t start = 0; start < count; start += size_of(g)) {
    const std::ptrdiff_t i = start + rank_in(g);
    const auto scanned = scan(g, i < count ? partial(static_cast<T>(first[i])) : combine.identity, combine);
    const partial prefix = Inclusive ? scanned.inclusive : rank_in(g) == 0 ? combine.identity : scanned.exclusive;
    if (i < count)
      result[i] = Combiner::value_of(combine(carry, prefix));
    carry = combine(carry, scanned.total);
  }
  // Programs read each other's results straight afterwards.
  group_barrier(g);
  return result + count;
}

} // namespace detail

template <typename Group, typename Pointer, typename Predicate, detail::if_group<Group> = 0>
bool joint_any_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  bool found = false;
  for (std::ptrdiff_t i = detail::rank_in(g); i < last - first && !found; i += detail::size_of(g))
    found = predicate(first[i]);
  return sycl::any_of_group(g, found);
}

template <typename Group, typename Pointer, typename Predicate, detail::if_group<Group> = 0>
bool joint_all_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, [&](auto &value) { return !predicate(value); });
}

template <typename Group, typename Pointer, typename Predicate, detail::if_group<Group> = 0>
bool joint_none_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, predicate);
}

template <typename Group, typename Pointer, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
T joint_reduce(Group g, Pointer first, Pointer last, T init, BinaryOperation operation) {
  const auto combine = detail::make_combiner<T>(operation);
  return combine.value_of(combine(init, detail::joint_fold<T>(g, first, last, combine)));
}

template <typename Group, typename Pointer, typename BinaryOperation, detail::if_group<Group> = 0>
detail::pointee_t<Pointer> joint_reduce(Group g, Pointer first, Pointer last, BinaryOperation operation) {
  using T = detail::pointee_t<Pointer>;
  return sycl::joint_reduce(g, first, last, detail::required_identity<BinaryOperation, T>(), operation);
}

template <typename Group, typename In, typename Out, typename BinaryOperation, typename T, detail::if_group<Group> = 0>
Out joint_inclusive_scan(Group g, In first, In last, Out result, BinaryOperation operation, T init) {
  return detail::joint_scan<true, T>(g, first, last, result, detail::make_combiner<T>(operation), init);
}

template <typename Group, typename In, typename Out, typename BinaryOperation, detail::if_group<Group> = 0>
Out joint_inclusive_scan(Group g, In first, In last, Out result, BinaryOperation operation) {
  using T = detail::pointee_t<Out>;
  const auto combine = detail::make_combiner<T>(operation);
  return detail::joint_scan<true, T>(g, first, last, result, combine, combine.identity);
}

template <typename Group, typename In, typename Out, typename T, typename BinaryOperation, detail::if_group<Group> = 0>
Out joint_exclusive_scan(Group g, In first, In last, Out result, T init, BinaryOperation operation) {
  return detail::joint_scan<false, T>(g, first, last, result, detail::make_combiner<T>(operation), init);
}

template <typename Group, typename In, typename Out, typename BinaryOperation, detail::if_group<Group> = 0>
Out joint_exclusive_scan(Group g, In first, In last, Out result, BinaryOperation operation) {
  using T = detail::pointee_t<Out>;
  return sycl::joint_exclusive_scan(g, first, last, result, detail::required_identity<BinaryOperation, T>(), operation);
}

} // namespace sycl
