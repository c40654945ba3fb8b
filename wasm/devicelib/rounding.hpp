// Rounding to whole numbers, on the bits.
#pragma once

#include "common.hpp"

namespace devicelib {

// The nearest whole number that is at least as far from zero.
template <typename F> SYCLPAD_INLINE F whole_beyond(F x) {
  if (is_whole(x))
    return x;
  return is_below_one(x) ? with_sign<F>(float_format<F>::one, is_negative(x))
                         : from_bits<F>((bits_of(x) | fraction_mask(x)) + 1);
}

template <typename F> SYCLPAD_INLINE F nearest_whole(F x, bool ties_go_away) {
  using format = float_format<F>;
  const word_t<F> half = is_below_one(x) ? format::one - format::min_normal : (fraction_mask(x) >> 1) + 1;
  return (bits_of(x) & fraction_mask(x)) + ties_go_away > half ? whole_beyond(x) : whole_part(x);
}

} // namespace devicelib
