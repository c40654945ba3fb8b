// The common built-ins, with the integer forms of min, max and clamp.
#pragma once

#include <sycl/detail/builtin.hpp>
#include <sycl/detail/scalar_math.hpp>

namespace sycl {
namespace detail::scalar {

template <typename T> T max(T x, T y) { return x < y ? y : x; }
template <typename T> T min(T x, T y) { return y < x ? y : x; }

template <typename T> T clamp(T x, T low, T high) {
  if constexpr (is_float_v<T>)
    return min(max(is_nan(x) ? low : x, low), high);
  else
    return min(max(x, low), high);
}

template <typename F> F degrees(F radians) { return radians * decltype(+radians)(57.295779513082320877); }
template <typename F> F radians(F degrees) { return degrees * decltype(+degrees)(0.017453292519943295769); }
template <typename F> F mix(F x, F y, F weight) { return x + (+y - x) * weight; }
template <typename F> F step(F edge, F x) { return x < edge ? 0 : 1; }

template <typename F> F smoothstep(F edge0, F edge1, F x) {
  const auto t = clamp<decltype(+x)>((+x - edge0) / (+edge1 - edge0), 0, 1);
  return t * t * (3 - 2 * t);
}

template <typename F> F sign(F x) {
  return is_nan(x) ? F(0) : is_zero(x) ? x : with_sign<F>(float_format<F>::one, is_negative(x));
}

} // namespace detail::scalar

SYCLPAD_BUILTIN_WITH_SCALARS(max, number_family, 2, second_scalar)
SYCLPAD_BUILTIN_WITH_SCALARS(min, number_family, 2, second_scalar)
SYCLPAD_BUILTIN_WITH_SCALARS(clamp, number_family, 3, last_two_scalars)
SYCLPAD_BUILTIN_WITH_SCALARS(mix, float_family, 3, third_scalar)
SYCLPAD_BUILTIN_WITH_SCALARS(step, float_family, 2, first_scalar)
SYCLPAD_BUILTIN_WITH_SCALARS(smoothstep, float_family, 3, first_two_scalars)
SYCLPAD_BUILTIN(degrees, float_family, 1)
SYCLPAD_BUILTIN(radians, float_family, 1)
SYCLPAD_BUILTIN(sign, float_family, 1)

} // namespace sycl
