// The function objects that group algorithms and reductions take.
#pragma once

#include <sycl/detail/elementwise.hpp>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace sycl {

// Programs pass the standard's objects as freely as SYCL's, which DPC++ allows.
using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::multiplies;
using std::plus;

namespace detail {

template <bool Larger, typename T> constexpr T extreme_of(T x, const T &y) {
  if constexpr (!is_container_v<T>) {
    if constexpr (Larger)
      return x < y ? y : x;
    else
      return y < x ? y : x;
  } else {
    for (std::size_t i = 0; i < lanes_v<T>; ++i)
      x[i] = extreme_of<Larger>(x[i], y[i]);
    return x;
  }
}

} // namespace detail

template <typename T = void> struct logical_and {
  constexpr T operator()(const T &x, const T &y) const { return x && y; }
};
template <> struct logical_and<void> : std::logical_and<> {};

template <typename T = void> struct logical_or {
  constexpr T operator()(const T &x, const T &y) const { return x || y; }
};
template <> struct logical_or<void> : std::logical_or<> {};

template <typename T = void> struct minimum {
  constexpr T operator()(const T &x, const T &y) const { return detail::extreme_of<false>(x, y); }
};
template <> struct minimum<void> {
  using is_transparent = void;
  template <typename T, typename U> constexpr auto operator()(const T &x, const U &y) const {
    return detail::extreme_of<false, std::common_type_t<T, U>>(x, y);
  }
};

template <typename T = void> struct maximum {
  constexpr T operator()(const T &x, const T &y) const { return detail::extreme_of<true>(x, y); }
};
template <> struct maximum<void> {
  using is_transparent = void;
  template <typename T, typename U> constexpr auto operator()(const T &x, const U &y) const {
    return detail::extreme_of<true, std::common_type_t<T, U>>(x, y);
  }
};

} // namespace sycl
