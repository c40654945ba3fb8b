#pragma once

#include <sycl/detail/builtin.hpp>
#include <sycl/detail/scalar_math.hpp>

namespace sycl {

SYCLPAD_BUILTIN(acos, math_family, 1)
SYCLPAD_BUILTIN(acosh, math_family, 1)
SYCLPAD_BUILTIN(acospi, math_family, 1)
SYCLPAD_BUILTIN(asin, math_family, 1)
SYCLPAD_BUILTIN(asinh, math_family, 1)
SYCLPAD_BUILTIN(asinpi, math_family, 1)
SYCLPAD_BUILTIN(atan, math_family, 1)
SYCLPAD_BUILTIN(atanh, math_family, 1)
SYCLPAD_BUILTIN(atanpi, math_family, 1)
SYCLPAD_BUILTIN(cbrt, math_family, 1)
SYCLPAD_BUILTIN(ceil, math_family, 1)
SYCLPAD_BUILTIN(cos, math_family, 1)
SYCLPAD_BUILTIN(cosh, math_family, 1)
SYCLPAD_BUILTIN(cospi, math_family, 1)
SYCLPAD_BUILTIN(erf, math_family, 1)
SYCLPAD_BUILTIN(erfc, math_family, 1)
SYCLPAD_BUILTIN(exp, math_family, 1)
SYCLPAD_BUILTIN(exp10, math_family, 1)
SYCLPAD_BUILTIN(exp2, math_family, 1)
SYCLPAD_BUILTIN(expm1, math_family, 1)
SYCLPAD_BUILTIN(fabs, math_family, 1)
SYCLPAD_BUILTIN(floor, math_family, 1)
SYCLPAD_BUILTIN(ilogb, math_family, 1)
SYCLPAD_BUILTIN(lgamma, math_family, 1)
SYCLPAD_BUILTIN(log, math_family, 1)
SYCLPAD_BUILTIN(log10, math_family, 1)
SYCLPAD_BUILTIN(log1p, math_family, 1)
SYCLPAD_BUILTIN(log2, math_family, 1)
SYCLPAD_BUILTIN(logb, math_family, 1)
SYCLPAD_BUILTIN(rint, math_family, 1)
SYCLPAD_BUILTIN(round, math_family, 1)
SYCLPAD_BUILTIN(rsqrt, math_family, 1)
SYCLPAD_BUILTIN(sin, math_family, 1)
SYCLPAD_BUILTIN(sinh, math_family, 1)
SYCLPAD_BUILTIN(sinpi, math_family, 1)
SYCLPAD_BUILTIN(sqrt, math_family, 1)
SYCLPAD_BUILTIN(tan, math_family, 1)
SYCLPAD_BUILTIN(tanh, math_family, 1)
SYCLPAD_BUILTIN(tanpi, math_family, 1)
SYCLPAD_BUILTIN(tgamma, math_family, 1)
SYCLPAD_BUILTIN(trunc, math_family, 1)
SYCLPAD_BUILTIN(atan2, math_family, 2)
SYCLPAD_BUILTIN(atan2pi, math_family, 2)
SYCLPAD_BUILTIN(copysign, math_family, 2)
SYCLPAD_BUILTIN(fdim, math_family, 2)
SYCLPAD_BUILTIN(fmod, math_family, 2)
SYCLPAD_BUILTIN(hypot, math_family, 2)
SYCLPAD_BUILTIN(maxmag, math_family, 2)
SYCLPAD_BUILTIN(minmag, math_family, 2)
SYCLPAD_BUILTIN(nextafter, math_family, 2)
SYCLPAD_BUILTIN(pow, math_family, 2)
SYCLPAD_BUILTIN(powr, math_family, 2)
SYCLPAD_BUILTIN(remainder, math_family, 2)
SYCLPAD_BUILTIN_WITH_SCALARS(fmax, math_family, 2, second_scalar)
SYCLPAD_BUILTIN_WITH_SCALARS(fmin, math_family, 2, second_scalar)
SYCLPAD_BUILTIN(fma, math_family, 3)
SYCLPAD_BUILTIN(mad, math_family, 3)

// libc++ has a global pow that would take an unqualified pow(x, 2) and work in double.
template <typename Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0> float pow(float x, Integer y) {
  return detail::scalar::pow(x, static_cast<float>(y));
}

template <
    typename Code,
    std::enable_if_t<std::is_unsigned_v<detail::element_t<Code>> && (sizeof(detail::element_t<Code>) > 1), int> = 0>
auto nan(Code code) {
  using namespace detail;
  return map_lanes<owner_t<Code>>([&](std::size_t i) { return scalar::nan(lane<element_t<Code>>(code, i)); });
}

#define SYCLPAD_WITH_INT(name)                                                                                         \
  template <typename X, typename N, typename V = detail::operand_t<detail::math_family, detail::no_scalars, X>,        \
            typename = std::enable_if_t<std::is_convertible_v<N, int> ||                                               \
                                        std::is_same_v<detail::owner_t<N>, detail::with_element_t<V, int>>>>           \
  V name(X x, N n) {                                                                                                   \
    using namespace detail;                                                                                            \
    return map_lanes<V>([&](std::size_t i) { return scalar::name(lane<element_t<V>>(x, i), lane<int>(n, i)); });       \
  }
SYCLPAD_WITH_INT(ldexp)
SYCLPAD_WITH_INT(pown)
SYCLPAD_WITH_INT(rootn)
#undef SYCLPAD_WITH_INT

namespace detail {

// As map_lanes, for a `function(lane index, second result)`. The second results go to a pointer or a multi_ptr.
template <typename V, typename Second, typename Pointer, typename Function>
V map_lanes_to_two(Pointer pointer, Function function) {
  if constexpr (is_container_v<V>) {
    with_element_t<V, Second> second{};
    const V first = map_lanes<V>([&](std::size_t i) { return function(i, second[i]); });
    *pointer = second;
    return first;
  } else {
    return function(0, *pointer);
  }
}

template <typename Pointer, typename V, typename Second>
using if_points_to_t =
    std::enable_if_t<std::is_same_v<decltype(*std::declval<Pointer &>()), with_element_t<V, Second> &>>;

} // namespace detail

#define SYCLPAD_WITH_POINTER(name, Second)                                                                             \
  template <typename X, typename Pointer, typename V = detail::operand_t<detail::math_family, detail::no_scalars, X>,  \
            typename T = detail::element_t<V>, typename = detail::if_points_to_t<Pointer, V, Second>>                  \
  V name(X x, Pointer pointer) {                                                                                       \
    using namespace detail;                                                                                            \
    return map_lanes_to_two<V, Second>(                                                                                \
        pointer, [&](std::size_t i, Second &second) { return scalar::name(lane<T>(x, i), second); });                  \
  }
SYCLPAD_WITH_POINTER(fract, T)
SYCLPAD_WITH_POINTER(frexp, int)
SYCLPAD_WITH_POINTER(lgamma_r, int)
SYCLPAD_WITH_POINTER(modf, T)
SYCLPAD_WITH_POINTER(sincos, T)
#undef SYCLPAD_WITH_POINTER

template <typename X, typename Y, typename Pointer,
          typename V = detail::operand_t<detail::math_family, detail::no_scalars, X, Y>,
          typename T = detail::element_t<V>, typename = detail::if_points_to_t<Pointer, V, int>>
V remquo(X x, Y y, Pointer pointer) {
  using namespace detail;
  return map_lanes_to_two<V, int>(
      pointer, [&](std::size_t i, int &quotient) { return scalar::remquo(lane<T>(x, i), lane<T>(y, i), quotient); });
}

// These may be less precise than the functions above, but need not be.
namespace native {
SYCLPAD_BUILTIN(cos, single_precision_family, 1)
SYCLPAD_BUILTIN(divide, single_precision_family, 2)
SYCLPAD_BUILTIN(exp, single_precision_family, 1)
SYCLPAD_BUILTIN(exp10, single_precision_family, 1)
SYCLPAD_BUILTIN(exp2, single_precision_family, 1)
SYCLPAD_BUILTIN(log, single_precision_family, 1)
SYCLPAD_BUILTIN(log10, single_precision_family, 1)
SYCLPAD_BUILTIN(log2, single_precision_family, 1)
SYCLPAD_BUILTIN(powr, single_precision_family, 2)
SYCLPAD_BUILTIN(recip, single_precision_family, 1)
SYCLPAD_BUILTIN(rsqrt, single_precision_family, 1)
SYCLPAD_BUILTIN(sin, single_precision_family, 1)
SYCLPAD_BUILTIN(sqrt, single_precision_family, 1)
SYCLPAD_BUILTIN(tan, single_precision_family, 1)
} // namespace native

namespace half_precision = native;

} // namespace sycl
