// On 64-bit Linux uint64_t is size_t and int64_t is long, so programs pass one of each to std::min and std::max. Here
// they differ, and these overloads give the wider.
#pragma once

#include <type_traits>

namespace sycl::detail {

template <typename T, typename U>
inline constexpr bool is_long_and_wider = (std::is_same_v<T, long> && std::is_same_v<U, long long>) ||
                                          (std::is_same_v<T, unsigned long> && std::is_same_v<U, unsigned long long>);

template <typename T, typename U>
using wider_long_t = std::enable_if_t<is_long_and_wider<T, U> || is_long_and_wider<U, T>, std::common_type_t<T, U>>;

} // namespace sycl::detail

namespace std {

// The pack comes first so that a call with a template argument never chooses these.
template <int &..., typename T, typename U> constexpr sycl::detail::wider_long_t<T, U> min(T x, U y) {
  return y < x ? y : x;
}
template <int &..., typename T, typename U> constexpr sycl::detail::wider_long_t<T, U> max(T x, U y) {
  return x < y ? y : x;
}

} // namespace std
