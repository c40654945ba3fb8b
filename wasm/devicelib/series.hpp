// Polynomials. Most are Taylor series, whose coefficients the compiler works out from their formulas.
#pragma once

#include "extended.hpp"

namespace devicelib {

constexpr long double inverse_factorial(int n) { return n == 0 ? 1 : inverse_factorial(n - 1) / n; }

// In two's complement fixed point, lowest power first. The coefficients, the argument and every partial sum must be
// less than one in magnitude.
template <typename F, int Terms> struct series {
  using word = word_t<F>;
  word coefficients[Terms];

  SYCLPAD_INLINE extended<F> operator()(extended<F> x) const {
    const word fraction = shift_sticky(x.significand, -1 - x.exponent);
    word sum = coefficients[Terms - 1];
#pragma clang loop unroll(disable)
    for (int k = Terms - 2; k >= 0; --k) {
      const word product = wide_product(sum, fraction).high - (sum >= top_bit<word> ? fraction : 0);
      sum = coefficients[k] + (x.negative ? -product : product);
    }
    const bool negative = sum >= top_bit<word>;
    return normalized<F>(negative ? -sum : sum, 0, negative);
  }
};

template <typename F, int Terms, typename Formula> constexpr series<F, Terms> make_series(Formula coefficient) {
  using word = word_t<F>;
  series<F, Terms> result{};
  for (int k = 0; k < Terms; ++k) {
    const long double value = coefficient(k) * top_bit<word>;
    result.coefficients[k] = value < 0 ? -word(0.5L - value) : word(0.5L + value);
  }
  return result;
}

template <typename F, int FloatTerms, int DoubleTerms, typename Formula>
constexpr auto taylor_series(Formula coefficient) {
  return make_series<F, by_precision<F>(FloatTerms, DoubleTerms)>(coefficient);
}

template <typename F, int FloatTerms, int DoubleTerms>
constexpr auto listed_series(const long double (&for_float)[FloatTerms], const long double (&for_double)[DoubleTerms]) {
  return make_series<F, by_precision<F>(FloatTerms, DoubleTerms)>(
      [&](int k) { return by_precision<F>(+for_float, +for_double)[k]; });
}

// The same in the device's own arithmetic, for the fast paths of the most used functions.
template <long double (&Coefficient)(int), int FloatTerms, int DoubleTerms, int Power = 0, typename F>
SYCLPAD_INLINE F polynomial(F x) {
  constexpr F coefficient = F(Coefficient(Power));
  if constexpr (Power + 1 == by_precision<F>(FloatTerms, DoubleTerms))
    return coefficient;
  else
    return coefficient + x * polynomial<Coefficient, FloatTerms, DoubleTerms, Power + 1>(x);
}

// The leading `bits` bits of a constant between a half and two, so that its product with a small integer is exact.
constexpr long double leading_bits(long double value, int bits) {
  return static_cast<long double>(uint64_t(value * (uint64_t(1) << (bits - 1)))) / (uint64_t(1) << (bits - 1));
}

// Gives back an `x` that is less than four, in a way that no shader compiler can reassociate across.
SYCLPAD_INLINE float settled(float x) { return x < 4 ? x : 4; }
SYCLPAD_INLINE double settled(double x) { return x; }

} // namespace devicelib
