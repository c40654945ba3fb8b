// Division and square roots of double words, for words of 32 or 64 bits. Nothing here divides 64-bit integers, which
// a device that keeps them as pairs does one bit at a time.
#pragma once

#include "common.hpp"

#include <sycl/detail/wide_product.hpp>

namespace devicelib {

template <typename Word> inline constexpr int width = 8 * sizeof(Word);
template <typename Word> inline constexpr Word top_bit = Word(1) << (width<Word> - 1);

template <typename Word> SYCLPAD_INLINE bool operator<(double_word<Word> a, double_word<Word> b) {
  return a.high < b.high || (a.high == b.high && a.low < b.low);
}

template <typename Word> SYCLPAD_INLINE double_word<Word> operator+(double_word<Word> a, double_word<Word> b) {
  const Word low = a.low + b.low;
  return {a.high + b.high + (low < a.low), low};
}

template <typename Word> SYCLPAD_INLINE double_word<Word> operator-(double_word<Word> a, double_word<Word> b) {
  return {a.high - b.high - (a.low < b.low), a.low - b.low};
}

// The bits that leave the top of `word` in a left shift by `count`, which may be zero.
template <typename Word> SYCLPAD_INLINE Word shifted_out(Word word, int count) {
  return word >> 1 >> (width<Word> - 1 - count);
}

// A right shift by any count that sets the lowest bit if it loses any.
template <typename Word> SYCLPAD_INLINE Word shift_sticky(Word word, int count) {
  const int limited = count < width<Word> ? count : width<Word> - 1;
  const Word kept = word >> limited;
  return kept | (kept << limited != word);
}

template <typename Word> SYCLPAD_INLINE double_word<Word> shift_sticky(double_word<Word> x, int count) {
  if (count >= width<Word>)
    return {0, shift_sticky(x.high, count - width<Word>) | (x.low != 0)};
  return {x.high >> count, x.high << 1 << (width<Word> - 1 - count) | shift_sticky(x.low, count)};
}

// One step of Newton's method. An estimate from below stays below.
template <typename Word> SYCLPAD_INLINE Word refine_reciprocal(Word estimate, Word divisor) {
  const Word error = top_bit<Word> - 1 - wide_product(estimate, divisor).high;
  return estimate + wide_product(estimate, Word(error << 1)).high;
}

// Slightly less than 2^(2 * width - 1) / divisor, whose top bit must be set.
SYCLPAD_INLINE uint32_t reciprocal(uint32_t divisor) {
  return refine_reciprocal<uint32_t>(0xffffffff / ((divisor >> 16) + 1) << 15, divisor);
}
SYCLPAD_INLINE uint64_t reciprocal(uint64_t divisor) {
  return refine_reciprocal(uint64_t(reciprocal(uint32_t(divisor >> 32)) - 2) << 32, divisor);
}

// Rounds down. The divisor's top bit must be set, and `high` must be less than it.
template <typename Word> SYCLPAD_OUTLINE Word wide_quotient(Word high, Word low, Word divisor) {
  constexpr int slack = 16; // The first estimate is short by less than 2^slack.
  const double_word<Word> dividend{high, low};
  const Word inverse = reciprocal(divisor);
  Word quotient = wide_product(high, inverse).high << 1;

  const double_word<Word> rest = dividend - wide_product(quotient, divisor);
  const Word scaled_rest = rest.high << (width<Word> - slack) | rest.low >> slack;
  quotient += wide_product(scaled_rest, inverse).high >> (width<Word> - 1 - slack);

  return quotient + !(dividend - wide_product(quotient, divisor) < double_word<Word>{0, divisor});
}

// The square roots round down, and need one of the argument's two top bits to be set. Each takes Heron's step from
// the root of the upper half, which leaves it at most one too high.
SYCLPAD_INLINE uint32_t narrow_root(uint32_t x) {
  uint32_t root = (x >> 17) + 0x8000;
  for (int step = 0; step < 3; ++step)
    root = (root + x / root) / 2;
  return root - (root > 0xffff || root * root > x);
}

template <typename Word> SYCLPAD_OUTLINE Word wide_root(Word high, Word low) {
  constexpr int half = width<Word> / 2;
  Word above = ~Word(0) >> half;
  if constexpr (half == 16)
    above |= narrow_root(high) << half;
  else
    above |= Word(wide_root(uint32_t(high >> half), uint32_t(high))) << half;
  if (high == above)
    return above;

  const Word below = wide_quotient(high, low, above);
  const Word root = (above & below) + ((above ^ below) >> 1);
  return root - (double_word<Word>{high, low} < wide_product(root, root));
}

} // namespace devicelib
