#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/builtin.hpp>
#include <sycl/detail/float_format.hpp>

namespace sycl {
namespace detail {
namespace scalar {

template <typename F> bool isfinite(F x) { return is_finite(x); }
template <typename F> bool isinf(F x) { return is_infinite(x); }
template <typename F> bool isnan(F x) { return is_nan(x); }
template <typename F> bool isnormal(F x) { return is_finite(x) && magnitude_bits(x) >= float_format<F>::min_normal; }
template <typename F> bool signbit(F x) { return is_negative(x); }

template <typename F> bool isunordered(F x, F y) { return is_nan(x) || is_nan(y); }
template <typename F> bool isordered(F x, F y) { return !scalar::isunordered(x, y); }
template <typename F> bool isequal(F x, F y) { return scalar::isordered(x, y) && rank_of(x) == rank_of(y); }
template <typename F> bool isnotequal(F x, F y) { return !scalar::isequal(x, y); }
template <typename F> bool isless(F x, F y) { return scalar::isordered(x, y) && rank_of(x) < rank_of(y); }
template <typename F> bool islessequal(F x, F y) { return scalar::isordered(x, y) && rank_of(x) <= rank_of(y); }
template <typename F> bool isgreater(F x, F y) { return scalar::isless(y, x); }
template <typename F> bool isgreaterequal(F x, F y) { return scalar::islessequal(y, x); }
template <typename F> bool islessgreater(F x, F y) { return scalar::isordered(x, y) && rank_of(x) != rank_of(y); }

template <typename T> T bitselect(T a, T b, T choice) {
  using bits = signed_of_size_t<sizeof(T)>;
  const bits mask = sycl::bit_cast<bits>(choice);
  return sycl::bit_cast<T>(bits((sycl::bit_cast<bits>(a) & ~mask) | (sycl::bit_cast<bits>(b) & mask)));
}

} // namespace scalar

// An integer in a mask is true when its highest bit is set.
template <typename Mask> bool lane_is_true(const Mask &mask, std::size_t index) {
  using T = element_t<Mask>;
  if constexpr (std::is_same_v<T, bool>)
    return lane<T>(mask, index);
  else
    return lane<std::make_signed_t<T>>(mask, index) < 0;
}

template <typename Mask> std::size_t count_true_lanes(const Mask &mask) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < lanes_v<Mask>; ++i)
    count += lane_is_true(mask, i);
  return count;
}

template <typename Mask>
using verdict_t =
    std::enable_if_t<std::is_integral_v<element_t<Mask>>, std::conditional_t<shape_of<Mask>::is_vec, int, bool>>;

} // namespace detail

SYCLPAD_BUILTIN(isfinite, math_family, 1)
SYCLPAD_BUILTIN(isinf, math_family, 1)
SYCLPAD_BUILTIN(isnan, math_family, 1)
SYCLPAD_BUILTIN(isnormal, math_family, 1)
SYCLPAD_BUILTIN(signbit, math_family, 1)
SYCLPAD_BUILTIN(isequal, math_family, 2)
SYCLPAD_BUILTIN(isgreater, math_family, 2)
SYCLPAD_BUILTIN(isgreaterequal, math_family, 2)
SYCLPAD_BUILTIN(isless, math_family, 2)
SYCLPAD_BUILTIN(islessequal, math_family, 2)
SYCLPAD_BUILTIN(islessgreater, math_family, 2)
SYCLPAD_BUILTIN(isnotequal, math_family, 2)
SYCLPAD_BUILTIN(isordered, math_family, 2)
SYCLPAD_BUILTIN(isunordered, math_family, 2)
SYCLPAD_BUILTIN(bitselect, number_family, 3)

template <typename Mask> detail::verdict_t<Mask> any(Mask mask) { return detail::count_true_lanes(mask) != 0; }

template <typename Mask> detail::verdict_t<Mask> all(Mask mask) {
  return detail::count_true_lanes(mask) == detail::lanes_v<Mask>;
}

template <typename A, typename B, typename Mask,
          typename V = detail::operand_t<detail::number_family, detail::no_scalars, A, B>,
          typename = std::enable_if_t<detail::lanes_v<Mask> == detail::lanes_v<V>>>
V select(A a, B b, Mask mask) {
  using namespace detail;
  if constexpr (is_container_v<V>)
    return map_lanes<V>([&](std::size_t i) -> element_t<V> { return lane_is_true(mask, i) ? b[i] : a[i]; });
  else
    return mask ? b : a;
}

} // namespace sycl
