// Exact operations on the bits of any floating-point type. The device library shares this header.
#pragma once

#include <sycl/detail/float_format.hpp>

namespace sycl::detail {

template <typename F> constexpr int exponent_field(F x) {
  return int(magnitude_bits(x) >> float_format<F>::fraction_bits);
}

// The bits of `x` that are worth less than one. Infinity and NaN have none.
template <typename F> constexpr word_t<F> fraction_mask(F x) {
  using format = float_format<F>;
  const int exponent = exponent_field(x) - format::bias;
  return exponent < 0 ? format::sign - 1 : exponent < format::fraction_bits ? (format::min_normal - 1) >> exponent : 0;
}

template <typename F> constexpr F whole_part(F x) { return from_bits<F>(bits_of(x) & ~fraction_mask(x)); }
template <typename F> constexpr bool is_whole(F x) { return (bits_of(x) & fraction_mask(x)) == 0; }

template <typename F> constexpr bool has_odd_whole_part(F x) {
  using format = float_format<F>;
  const int exponent = exponent_field(x) - format::bias;
  return exponent >= 0 && exponent <= format::fraction_bits &&
         ((bits_of(x) | format::min_normal) >> (format::fraction_bits - exponent) & 1);
}

// As C's modf.
template <typename F> [[gnu::always_inline]] constexpr F split_fraction(F x, F &whole) {
  whole = whole_part(x);
  if (is_nan(x) || is_zero(whole))
    return x;
  return is_whole(x) ? with_sign<F>(0, is_negative(x)) : x - whole;
}

// As C's nextafter.
template <typename F> constexpr F next_towards(F x, F y) {
  if (is_nan(x))
    return x;
  if (is_nan(y) || rank_of(x) == rank_of(y))
    return y;
  if (is_zero(x))
    return with_sign<F>(1, is_negative(y));
  return from_bits<F>((rank_of(x) < rank_of(y)) != is_negative(x) ? bits_of(x) + 1 : bits_of(x) - 1);
}

template <typename F> constexpr bool gamma_is_negative(F x) {
  return is_negative(x) && (is_zero(x) || (!is_whole(x) && !has_odd_whole_part(x)));
}

} // namespace sycl::detail
