// The maths built-ins on scalars. Most are the C functions: wasi-libc's on the host, the device library's in a kernel.
#pragma once

#include <sycl/detail/float_parts.hpp>
#include <sycl/detail/sycl_only_math.hpp>
#include <sycl/half.hpp>

namespace sycl::detail::scalar {

#define SYCLPAD_UNARY(prefix, name)                                                                                    \
  inline float name(float x) { return prefix##name##f(x); }                                                            \
  inline double name(double x) { return prefix##name(x); }                                                             \
  inline half name(half x) { return name(float(x)); }
#define SYCLPAD_BINARY(prefix, name)                                                                                   \
  inline float name(float x, float y) { return prefix##name##f(x, y); }                                                \
  inline double name(double x, double y) { return prefix##name(x, y); }                                                \
  inline half name(half x, half y) { return name(float(x), float(y)); }
#define SYCLPAD_WITH_INT(prefix, name)                                                                                 \
  inline float name(float x, int n) { return prefix##name##f(x, n); }                                                  \
  inline double name(double x, int n) { return prefix##name(x, n); }                                                   \
  inline half name(half x, int n) { return name(float(x), n); }

SYCLPAD_UNARY(__builtin_, acos)
SYCLPAD_UNARY(__builtin_, acosh)
SYCLPAD_UNARY(__builtin_, asin)
SYCLPAD_UNARY(__builtin_, asinh)
SYCLPAD_UNARY(__builtin_, atan)
SYCLPAD_UNARY(__builtin_, atanh)
SYCLPAD_UNARY(__builtin_, cbrt)
SYCLPAD_UNARY(__builtin_, ceil)
SYCLPAD_UNARY(__builtin_, cos)
SYCLPAD_UNARY(__builtin_, cosh)
SYCLPAD_UNARY(__builtin_, erf)
SYCLPAD_UNARY(__builtin_, erfc)
SYCLPAD_UNARY(__builtin_, exp)
SYCLPAD_UNARY(__builtin_, exp2)
SYCLPAD_UNARY(__builtin_, expm1)
SYCLPAD_UNARY(__builtin_, fabs)
SYCLPAD_UNARY(__builtin_, floor)
SYCLPAD_UNARY(__builtin_, lgamma)
SYCLPAD_UNARY(__builtin_, log)
SYCLPAD_UNARY(__builtin_, log10)
SYCLPAD_UNARY(__builtin_, log1p)
SYCLPAD_UNARY(__builtin_, log2)
SYCLPAD_UNARY(__builtin_, logb)
SYCLPAD_UNARY(__builtin_, rint)
SYCLPAD_UNARY(__builtin_, round)
SYCLPAD_UNARY(__builtin_, sin)
SYCLPAD_UNARY(__builtin_, sinh)
SYCLPAD_UNARY(__builtin_, sqrt)
SYCLPAD_UNARY(__builtin_, tan)
SYCLPAD_UNARY(__builtin_, tanh)
SYCLPAD_UNARY(__builtin_, tgamma)
SYCLPAD_UNARY(__builtin_, trunc)
SYCLPAD_UNARY(__syclpad_, acospi)
SYCLPAD_UNARY(__syclpad_, asinpi)
SYCLPAD_UNARY(__syclpad_, cospi)
SYCLPAD_UNARY(__syclpad_, exp10)
SYCLPAD_UNARY(__syclpad_, sinpi)
SYCLPAD_UNARY(__syclpad_, tanpi)
SYCLPAD_BINARY(__builtin_, atan2)
SYCLPAD_BINARY(__builtin_, copysign)
SYCLPAD_BINARY(__builtin_, fdim)
SYCLPAD_BINARY(__builtin_, fmax)
SYCLPAD_BINARY(__builtin_, fmin)
SYCLPAD_BINARY(__builtin_, fmod)
SYCLPAD_BINARY(__builtin_, hypot)
SYCLPAD_BINARY(__builtin_, pow)
SYCLPAD_BINARY(__builtin_, remainder)
SYCLPAD_BINARY(__syclpad_, atan2pi)
SYCLPAD_WITH_INT(__builtin_, ldexp)
SYCLPAD_WITH_INT(__syclpad_, pown)
SYCLPAD_WITH_INT(__syclpad_, rootn)

#undef SYCLPAD_UNARY
#undef SYCLPAD_BINARY
#undef SYCLPAD_WITH_INT

inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
inline double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline half fma(half a, half b, half c) {
  // The product is exact. An inexact sum is moved to its odd neighbour, which cannot be a tie between two halves.
  const float product = float(a) * float(b), sum = product + c;
  const float added = sum - product, error = (product - (sum - added)) + (c - added);
  if (!is_finite(sum) || is_zero(error))
    return sum;
  return from_bits<float>((bits_of(sum) - (is_negative(error) != is_negative(sum))) | 1);
}

inline int ilogb(float x) { return __builtin_ilogbf(x); }
inline int ilogb(double x) { return __builtin_ilogb(x); }
inline int ilogb(half x) { return ilogb(float(x)); }

inline float frexp(float x, int &exponent) { return __builtin_frexpf(x, &exponent); }
inline double frexp(double x, int &exponent) { return __builtin_frexp(x, &exponent); }
inline half frexp(half x, int &exponent) { return frexp(float(x), exponent); }

inline float remquo(float x, float y, int &quotient) { return __builtin_remquof(x, y, &quotient); }
inline double remquo(double x, double y, int &quotient) { return __builtin_remquo(x, y, &quotient); }
inline half remquo(half x, half y, int &quotient) { return remquo(float(x), float(y), quotient); }

// A unary plus widens half to float, so that a formula is rounded to half only once.
template <typename F> F atanpi(F x) { return atan2pi(x, F(1)); }
template <typename F> F divide(F x, F y) { return x / y; }
template <typename F> F recip(F x) { return 1 / x; }
template <typename F> F rsqrt(F x) {
  // By this mark a back end may use its own instruction.
#pragma clang fp reciprocal(on)
  return 1 / sqrt(+x);
}
template <typename F> F mad(F a, F b, F c) { return +a * b + c; }
template <typename F> F nextafter(F x, F y) { return next_towards(x, y); }

template <typename F> F maxmag(F x, F y) {
  if (is_nan(x) || is_nan(y) || magnitude_bits(x) == magnitude_bits(y))
    return fmax(x, y);
  return magnitude_bits(x) > magnitude_bits(y) ? x : y;
}

template <typename F> F minmag(F x, F y) {
  if (is_nan(x) || is_nan(y) || magnitude_bits(x) == magnitude_bits(y))
    return fmin(x, y);
  return magnitude_bits(x) < magnitude_bits(y) ? x : y;
}

// exp(y * log(x)), which unlike pow is undefined for a negative x, and where that product is zero times infinity.
template <typename F> F powr(F x, F y) {
  const bool log_is_infinite = is_zero(x) || is_infinite(x), log_is_zero = bits_of(x) == float_format<F>::one;
  if (is_nan(x) || is_nan(y) || (is_negative(x) && !is_zero(x)) || (log_is_infinite && is_zero(y)) ||
      (log_is_zero && is_infinite(y)))
    return from_bits<F>(float_format<F>::quiet_nan);
  return pow(fabs(x), y);
}

template <typename F> F modf(F x, F &whole) { return split_fraction(x, whole); }

template <typename F> F fract(F x, F &whole) {
  if (!is_finite(x) || is_zero(x))
    return split_fraction(x, whole);
  whole = floor(x);
  return fmin(x - whole, from_bits<F>(float_format<F>::one - 1));
}

template <typename F> F sincos(F x, F &cosine) {
  cosine = cos(x);
  return sin(x);
}

template <typename F> F lgamma_r(F x, int &sign) {
  sign = gamma_is_negative(+x) ? -1 : 1;
  return lgamma(x);
}

template <typename Code> auto nan(Code code) {
  using F =
      std::conditional_t<sizeof(Code) == 2, half, std::conditional_t<std::is_same_v<Code, unsigned>, float, double>>;
  return from_bits<F>(float_format<F>::quiet_nan | (code & (float_format<F>::min_normal - 1)));
}

} // namespace sycl::detail::scalar
