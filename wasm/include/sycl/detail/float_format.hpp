// IEEE 754 values as bit patterns. A WGSL compiler may assume that no NaN or infinity occurs and may flush denormals,
// so whatever must tell them apart looks at the bits. The device library shares this header.
#pragma once

#include <stdint.h>

namespace sycl {
class half;
}

namespace sycl::detail {

template <typename Word, int FractionBits> struct binary_format {
  using word = Word;
  static constexpr int width = 8 * sizeof(Word);
  static constexpr int fraction_bits = FractionBits;
  static constexpr int bias = (1 << (width - fraction_bits - 2)) - 1;
  static constexpr word sign = word(1) << (width - 1);
  static constexpr word min_normal = word(1) << fraction_bits;
  static constexpr word one = word(bias) << fraction_bits;
  static constexpr word infinity = sign - min_normal;
  static constexpr word quiet_nan = infinity | min_normal >> 1;
};

template <typename F> struct float_format;
template <> struct float_format<half> : binary_format<uint16_t, 10> {};
template <> struct float_format<float> : binary_format<uint32_t, 23> {};
template <> struct float_format<double> : binary_format<uint64_t, 52> {};

template <typename F> using word_t = typename float_format<F>::word;

template <typename F> constexpr word_t<F> bits_of(F x) { return __builtin_bit_cast(word_t<F>, x); }
template <typename F> constexpr F from_bits(word_t<F> bits) { return __builtin_bit_cast(F, bits); }
template <typename F> constexpr word_t<F> magnitude_bits(F x) { return bits_of(x) & (float_format<F>::sign - 1); }

template <typename F> constexpr bool is_negative(F x) { return bits_of(x) >= float_format<F>::sign; }
template <typename F> constexpr bool is_zero(F x) { return magnitude_bits(x) == 0; }
template <typename F> constexpr bool is_finite(F x) { return magnitude_bits(x) < float_format<F>::infinity; }
template <typename F> constexpr bool is_infinite(F x) { return magnitude_bits(x) == float_format<F>::infinity; }
template <typename F> constexpr bool is_nan(F x) { return magnitude_bits(x) > float_format<F>::infinity; }

template <typename F> constexpr F with_sign(word_t<F> magnitude, bool negative) {
  return from_bits<F>(negative ? magnitude | float_format<F>::sign : magnitude);
}

// An integer that sorts as `x` does, unless `x` is a NaN. Both zeros have the same rank.
template <typename F> constexpr word_t<F> rank_of(F x) {
  return is_negative(x) ? float_format<F>::sign - magnitude_bits(x) : float_format<F>::sign + magnitude_bits(x);
}

} // namespace sycl::detail
