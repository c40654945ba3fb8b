// A floating-point number in integers, whose significand fills the word of `F`: 8 bits more than float has, or 11 more
// than double, with no overflow or underflow. A textbook formula worked in it and rounded once is good to about half
// an ulp, and gives the same bits on every device.
//
// An inexact operation sets the lowest bit ("rounds to odd"), so one operation and then `rounded` is correctly rounded.
#pragma once

#include "wide_integer.hpp"

namespace devicelib {

// Zero and infinity are given exponents so extreme that most formulas need no special case for them.
inline constexpr int zero_exponent = -(1 << 20);
inline constexpr int infinite_exponent = 1 << 14;

template <typename F> struct extended {
  using word = word_t<F>;
  word significand; // Zero, or has its top bit set.
  int exponent;     // Of that bit.
  bool negative;
};

// For constants only: long double must not reach a device.
template <typename F> constexpr extended<F> extended_constant(long double value) {
  int exponent = 0;
  for (; value >= 2; value /= 2)
    ++exponent;
  for (; value < 1; value *= 2)
    --exponent;
  return {word_t<F>(value * top_bit<word_t<F>> + 0.5L), exponent, false};
}

template <typename F> inline constexpr extended<F> one = extended_constant<F>(1);
template <typename F> inline constexpr extended<F> two = extended_constant<F>(2);
template <typename F> inline constexpr extended<F> one_half = extended_constant<F>(0.5L);

// `exponent` is that of the word's top bit, set or not.
template <typename F> SYCLPAD_INLINE extended<F> normalized(word_t<F> word, int exponent, bool negative) {
  const int shift = __builtin_clzg(word | 1);
  return {word << shift, word == 0 ? zero_exponent : exponent - shift, negative};
}

template <typename F> SYCLPAD_INLINE extended<F> normalized(double_word<word_t<F>> x, int exponent, bool negative) {
  if (x.high == 0)
    return normalized<F>(x.low, exponent - width<word_t<F>>, negative);
  const int shift = __builtin_clzg(x.high);
  return {x.high << shift | shifted_out(x.low, shift) | (x.low << shift != 0), exponent - shift, negative};
}

template <typename F> SYCLPAD_INLINE extended<F> from_integer(int n) {
  return normalized<F>(n < 0 ? -unsigned(n) : unsigned(n), width<word_t<F>> - 1, n < 0);
}

// `x` must not be a NaN.
template <typename F> SYCLPAD_INLINE extended<F> extend(F x) {
  using format = float_format<F>;
  const word_t<F> aligned = bits_of(x) << (format::width - 1 - format::fraction_bits);
  if (exponent_field(x) == 0)
    return normalized<F>(aligned, 1 - format::bias, is_negative(x));
  return {aligned | format::sign, is_finite(x) ? exponent_field(x) - format::bias : infinite_exponent, is_negative(x)};
}

// To nearest, ties to even.
template <typename F> SYCLPAD_INLINE F rounded(extended<F> x) {
  using format = float_format<F>;
  using word = word_t<F>;
  constexpr int spare_bits = format::width - 1 - format::fraction_bits;
  constexpr int min_exponent = 1 - format::bias;
  if (x.exponent > format::bias)
    return infinity<F>(x.negative);
  if (x.exponent < min_exponent) {
    x.significand = shift_sticky(x.significand, min_exponent - x.exponent);
    x.exponent = min_exponent;
  }
  const word kept = x.significand >> spare_bits;
  const unsigned dropped = unsigned(x.significand) & ((1 << spare_bits) - 1);
  const bool round_up = dropped + unsigned(kept & 1) > 1 << (spare_bits - 1);
  // The leading bit, and any carry from rounding, add to the exponent field.
  return with_sign<F>((word(x.exponent - min_exponent) << format::fraction_bits) + kept + round_up, x.negative);
}

template <typename F> SYCLPAD_INLINE extended<F> signed_as(extended<F> x, bool negative) {
  return {x.significand, x.exponent, negative};
}
template <typename F> SYCLPAD_INLINE extended<F> magnitude(extended<F> x) { return signed_as(x, false); }
template <typename F> SYCLPAD_INLINE extended<F> operator-(extended<F> x) { return signed_as(x, !x.negative); }

// x * 2^power
template <typename F> SYCLPAD_INLINE extended<F> scaled(extended<F> x, int power) {
  return {x.significand, x.exponent + power, x.negative};
}

template <typename F> SYCLPAD_INLINE bool has_less_magnitude(extended<F> a, extended<F> b) {
  return a.exponent < b.exponent || (a.exponent == b.exponent && a.significand < b.significand);
}

template <typename F> SYCLPAD_INLINE extended<F> operator+(extended<F> a, extended<F> b) {
  using word = word_t<F>;
  const bool b_leads = has_less_magnitude(a, b);
  const word larger = b_leads ? b.significand : a.significand;
  const int exponent = b_leads ? b.exponent : a.exponent;
  const word smaller = shift_sticky(a.significand ^ b.significand ^ larger, 2 * exponent - a.exponent - b.exponent);
  if (a.negative != b.negative)
    return normalized<F>(larger - smaller, exponent, larger != smaller && a.negative != b_leads);
  const word sum = larger + smaller;
  const bool carries = sum < larger;
  return {carries ? top_bit<word> | sum >> 1 | (sum & 1) : sum, exponent + carries, a.negative};
}

template <typename F> SYCLPAD_INLINE extended<F> operator-(extended<F> a, extended<F> b) { return a + -b; }

template <typename F> SYCLPAD_INLINE extended<F> operator*(extended<F> a, extended<F> b) {
  using word = word_t<F>;
  const auto [high, low] = wide_product(a.significand, b.significand);
  const bool is_full = high >= top_bit<word>;
  const word significand = is_full ? high : high << 1 | shifted_out(low, 1);
  return {significand | (low != 0), a.exponent + b.exponent + is_full, a.negative != b.negative};
}

// A division by zero gives a huge number, unless `a` is zero too.
template <typename F> SYCLPAD_INLINE extended<F> operator/(extended<F> a, extended<F> b) {
  using word = word_t<F>;
  const word divisor = b.significand | top_bit<word>;
  const bool halves = a.significand >= divisor;
  const word low = halves ? a.significand << (width<word> - 1) : 0;
  const word quotient = wide_quotient<word>(halves ? a.significand >> 1 : a.significand, low, divisor);
  return {quotient | (quotient * divisor != low), quotient == 0 ? zero_exponent : a.exponent - b.exponent - !halves,
          a.negative != b.negative};
}

template <typename F> SYCLPAD_INLINE extended<F> square_root(extended<F> x) {
  using word = word_t<F>;
  if (x.significand == 0)
    return x;
  const bool halves = (x.exponent & 1) == 0;
  const word low = halves ? x.significand << (width<word> - 1) : 0;
  const word root = wide_root<word>(halves ? x.significand >> 1 : x.significand, low);
  return {root | (root * root != low), x.exponent >> 1, false};
}

template <typename F> struct integer_and_rest {
  int integer;      // Modulo 2^32, and zero once the significand has no bits left for the fraction.
  extended<F> rest; // At most a half.
};

template <typename F> SYCLPAD_INLINE integer_and_rest<F> split_at_nearest_integer(extended<F> x) {
  using word = word_t<F>;
  const int integer_bits = x.exponent + 1;
  if (integer_bits < 0)
    return {0, x};
  if (integer_bits >= width<word>)
    return {0, {0, zero_exponent, false}};
  const word fraction = x.significand << integer_bits;
  const bool rounds_up = fraction >= top_bit<word>;
  const unsigned integer = unsigned(shifted_out(x.significand, integer_bits)) + rounds_up;
  return {int(x.negative ? -integer : integer),
          normalized<F>(rounds_up ? -fraction : fraction, -1, x.negative != rounds_up)};
}

} // namespace devicelib
