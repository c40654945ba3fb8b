#pragma once

#include "extended.hpp"

namespace devicelib {

template <typename F> constexpr bool product_is_nan(F a, F b) {
  return is_nan(a) || is_nan(b) || (is_zero(a) && is_infinite(b)) || (is_infinite(a) && is_zero(b));
}

// a * b + c, rounded once.
template <typename F> SYCLPAD_INLINE F fused_multiply_add(F a, F b, F c) {
  using word = word_t<F>;
  const bool product_is_negative = is_negative(a) != is_negative(b), subtracts = product_is_negative != is_negative(c);
  const bool product_is_infinite = is_infinite(a) || is_infinite(b);
  if (product_is_nan(a, b) || is_nan(c) || (product_is_infinite && is_infinite(c) && subtracts))
    return not_a_number<F>();

  // Both terms leave their top bit free for a carry, and these exponents are that bit's.
  const extended<F> x = extend(a), y = extend(b), z = extend(c);
  const int product_exponent = x.exponent + y.exponent + 2, addend_exponent = z.exponent + 1;
  const int exponent = product_exponent > addend_exponent ? product_exponent : addend_exponent;
  const double_word<word> product =
      shift_sticky(wide_product(x.significand, word(y.significand >> 1)), exponent - product_exponent);
  const double_word<word> addend = shift_sticky(double_word<word>{z.significand >> 1, 0}, exponent - addend_exponent);

  const bool addend_leads = product < addend;
  const double_word<word> sum = !subtracts ? product + addend : addend_leads ? addend - product : product - addend;
  const bool cancels = subtracts && (sum.high | sum.low) == 0;
  return rounded(normalized<F>(sum, exponent, !cancels && (addend_leads ? is_negative(c) : product_is_negative)));
}

} // namespace devicelib
