// The functions that read or change the exponent alone.
#include "extended.hpp"

namespace devicelib {

template <typename F> F ldexp(F x, int n) {
  constexpr int limit = infinite_exponent / 4;
  return is_nan(x) ? x : rounded(scaled(extend(x), n < -limit ? -limit : n > limit ? limit : n));
}

template <typename F> SYCLPAD_INLINE F frexp(F x, int *exponent) {
  const bool is_special = is_zero(x) || !is_finite(x);
  const extended<F> parts = extend(x);
  *exponent = is_special ? 0 : parts.exponent + 1;
  return is_special ? x : rounded(extended<F>{parts.significand, -1, parts.negative});
}

// FP_ILOGB0 and FP_ILOGBNAN are both the lowest int.
template <typename F> int ilogb(F x) {
  return is_zero(x) || is_nan(x) ? -__INT_MAX__ - 1 : is_infinite(x) ? __INT_MAX__ : extend(x).exponent;
}

template <typename F> F logb(F x) {
  return is_zero(x) ? infinity<F>(true) : is_finite(x) ? F(extend(x).exponent) : absolute(x);
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(logb)

#define SYCLPAD_EXPORT_EXPONENT(F, f)                                                                                  \
  extern "C" F ldexp##f(F x, int n) { return devicelib::ldexp(x, n); }                                                 \
  extern "C" F scalbn##f(F x, int n) { return devicelib::ldexp(x, n); }                                                \
  extern "C" F scalbln##f(F x, long n) { return devicelib::ldexp(x, n); }                                              \
  extern "C" int ilogb##f(F x) { return devicelib::ilogb(x); }                                                         \
  SYCLPAD_EXPORT_INLINE F frexp##f(F x, int *exponent) { return devicelib::frexp(x, exponent); }

SYCLPAD_EXPORT_EXPONENT(float, f)
SYCLPAD_EXPORT_EXPONENT(double, )
