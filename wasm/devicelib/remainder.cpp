#include "extended.hpp"

namespace devicelib {

template <typename F> constexpr bool has_remainder(F x, F y) { return is_finite(x) && !is_zero(y) && !is_nan(y); }

// Of magnitudes. The quotient is kept modulo 2^32.
template <typename F> struct division {
  unsigned quotient;
  extended<F> rest;
};

template <typename F> SYCLPAD_INLINE division<F> divide_towards_zero(F x, F y) {
  using word = word_t<F>;
  const extended<F> a = extend(absolute(x)), b = extend(absolute(y));
  if (a.exponent < b.exponent)
    return {0, a};

  word quotient = a.significand >= b.significand;
  word rest = quotient ? a.significand - b.significand : a.significand;
  for (int remaining = a.exponent - b.exponent; remaining > 0; remaining -= width<word> - 1) {
    const int shift = remaining < width<word> ? remaining : width<word> - 1;
    const word digits = wide_quotient<word>(shifted_out(rest, shift), rest << shift, b.significand);
    rest = (rest << shift) - digits * b.significand;
    quotient = quotient << shift | digits;
  }
  return {unsigned(quotient), normalized<F>(rest, b.exponent, false)};
}

template <typename F> SYCLPAD_INLINE division<F> divide_to_nearest(F x, F y) {
  const auto [quotient, rest] = divide_towards_zero(x, y);
  const extended<F> divisor = extend(absolute(y)), twice = scaled(rest, 1);
  if (quotient & 1 ? has_less_magnitude(twice, divisor) : !has_less_magnitude(divisor, twice))
    return {quotient, rest};
  return {quotient + 1, rest - divisor};
}

template <typename F> SYCLPAD_OUTLINE F fmod(F x, F y) {
  return has_remainder(x, y) ? rounded(signed_as(divide_towards_zero(x, y).rest, is_negative(x))) : not_a_number<F>();
}

template <typename F> SYCLPAD_OUTLINE F remainder(F x, F y) {
  if (!has_remainder(x, y))
    return not_a_number<F>();
  const extended<F> rest = divide_to_nearest(x, y).rest;
  return rounded(is_negative(x) ? -rest : rest);
}

// The seven lowest bits, as SYCL asks, with the sign.
template <typename F> SYCLPAD_OUTLINE int nearest_quotient(F x, F y) {
  const int bits = has_remainder(x, y) ? divide_to_nearest(x, y).quotient & 0x7f : 0;
  return is_negative(x) != is_negative(y) ? -bits : bits;
}

template <typename F> SYCLPAD_INLINE F remquo(F x, F y, int *quotient) {
  *quotient = nearest_quotient(x, y);
  return remainder(x, y);
}

} // namespace devicelib

SYCLPAD_EXPORT_BINARY(fmod)
SYCLPAD_EXPORT_BINARY(remainder)

SYCLPAD_EXPORT_INLINE float remquof(float x, float y, int *quotient) { return devicelib::remquo(x, y, quotient); }
SYCLPAD_EXPORT_INLINE double remquo(double x, double y, int *quotient) { return devicelib::remquo(x, y, quotient); }
