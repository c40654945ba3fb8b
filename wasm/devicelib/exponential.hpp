// Exponentials, logarithms and powers in extended precision.
#pragma once

#include "series.hpp"

namespace devicelib {

inline constexpr long double ln_2_value = 0.69314718055994530941723212145817657L;
inline constexpr long double root_2_value = 1.41421356237309504880168872420969808L;
template <typename F> inline constexpr extended<F> ln_2 = extended_constant<F>(ln_2_value);
template <typename F> inline constexpr extended<F> log2_e = extended_constant<F>(1 / ln_2_value);
template <typename F> inline constexpr extended<F> root_2 = extended_constant<F>(root_2_value);

// exp(r) = 1 + r + r^2 P(r), used for |r| <= ln(2) / 2.
constexpr long double exp_coefficient(int k) { return inverse_factorial(k + 2); }
template <typename F> inline constexpr auto exp_series = taylor_series<F, 8, 14>(exp_coefficient);

// atanh(s) = s + s^3 P(s^2), used for |s| <= 0.172; and atan(s) = s - s^3 P(-s^2).
constexpr long double atanh_coefficient(int k) { return 1.0L / (2 * k + 3); }
template <typename F> inline constexpr auto atanh_series = taylor_series<F, 5, 11>(atanh_coefficient);

// 2^t = 2^integer * (1 + rest)
template <typename F> SYCLPAD_INLINE integer_and_rest<F> exp2_parts(extended<F> t) {
  constexpr int saturating_exponent = 12;
  if (t.exponent > saturating_exponent)
    t.exponent = saturating_exponent;
  const auto [integer, fraction] = split_at_nearest_integer(t);
  const extended<F> r = fraction * ln_2<F>;
  return {integer, r + r * r * exp_series<F>(r)};
}

template <typename F> SYCLPAD_INLINE extended<F> extended_exp2(extended<F> t) {
  const auto [integer, rest] = exp2_parts(t);
  return scaled(one<F> + rest, integer);
}

template <typename F> SYCLPAD_INLINE extended<F> extended_exp(extended<F> x) { return extended_exp2(x * log2_e<F>); }

template <typename F> SYCLPAD_INLINE extended<F> extended_expm1(extended<F> x) {
  const auto [integer, rest] = exp2_parts(x * log2_e<F>);
  return integer == 0 ? signed_as(rest, x.negative) : scaled(one<F> + rest, integer) - one<F>;
}

// ln|x| = integer * ln(2) + rest. A caller that knows x - 1 better than x does passes that too.
template <typename F>
SYCLPAD_INLINE integer_and_rest<F> log_parts(extended<F> x, const extended<F> *x_minus_one = nullptr) {
  const int integer = x.exponent + (x.significand > root_2<F>.significand);
  const extended<F> m = scaled(magnitude(x), -integer);
  const extended<F> s = (x_minus_one && integer == 0 ? *x_minus_one : m - one<F>) / (m + one<F>);
  const extended<F> square = s * s;
  return {integer, scaled(s + s * square * atanh_series<F>(square), 1)};
}

template <typename F> SYCLPAD_INLINE extended<F> natural_log(integer_and_rest<F> parts) {
  return from_integer<F>(parts.integer) * ln_2<F> + parts.rest;
}

// These take the logarithm of the magnitude, which must be finite and not zero.
template <typename F> SYCLPAD_INLINE extended<F> extended_log(extended<F> x) { return natural_log(log_parts(x)); }

template <typename F> SYCLPAD_INLINE extended<F> extended_log1p(extended<F> x) {
  return natural_log(log_parts(one<F> + x, &x));
}

template <typename F> SYCLPAD_INLINE extended<F> extended_log2(extended<F> x) {
  const auto [integer, rest] = log_parts(x);
  return from_integer<F>(integer) + rest * log2_e<F>;
}

template <typename F> SYCLPAD_INLINE extended<F> power_by_squaring(extended<F> base, int n) {
  extended<F> result = one<F>;
  for (unsigned bits = n < 0 ? -n : n; bits != 0; bits >>= 1) {
    if (bits & 1)
      result = result * base;
    base = base * base;
  }
  return n < 0 ? one<F> / result : result;
}

// |x|^y, for an `x` that is not a NaN and a `y` that is not zero.
template <typename F> SYCLPAD_INLINE extended<F> magnitude_to_power(F x, extended<F> y) {
  if (is_zero(x) || is_infinite(x))
    return scaled(one<F>, is_zero(x) == y.negative ? infinite_exponent : -infinite_exponent);
  // Small whole powers are quicker this way, and exact whenever the result can be.
  const auto [n, fraction] = split_at_nearest_integer(y);
  if (y.exponent < 6 && fraction.significand == 0)
    return power_by_squaring(extend(absolute(x)), n);
  return extended_exp2(y * extended_log2(extend(x)));
}

} // namespace devicelib
