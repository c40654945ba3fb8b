#include "exponential.hpp"

namespace devicelib {

template <typename F> constexpr bool has_finite_log(F x) { return bits_of(x) - 1 < float_format<F>::infinity - 1; }

template <typename F> constexpr F special_log(F x) {
  return is_zero(x) ? infinity<F>(true) : is_negative(x) ? not_a_number<F>() : x;
}

template <typename F> struct log_terms {
  F power_of_two;
  F rest; // A natural logarithm, at most ln(2) / 2 in magnitude.
};

template <typename F> SYCLPAD_INLINE log_terms<F> split_log(F x) {
  using format = float_format<F>;
  const extended<F> parts = extend(x);
  const bool halves = parts.significand > root_2<F>.significand;
  const word_t<F> fraction = parts.significand << 1 >> (format::width - format::fraction_bits);
  const F m = from_bits<F>(fraction | (halves ? format::one - format::min_normal : format::one));

  // ln(m) = 2 atanh(s), and 2s = f - sf. Put that way, the error of the division touches only a small term.
  const F f = settled(m - 1), s = f / (m + 1), square = s * s;
  return {F(parts.exponent + halves), f - s * (f - 2 * square * polynomial<atanh_coefficient, 4, 10>(square))};
}

template <typename F> F log(F x) {
  constexpr long double ln_2_head = leading_bits(ln_2_value, by_precision<F>(16, 42));
  constexpr F head = ln_2_head, tail = ln_2_value - ln_2_head;
  if (!has_finite_log(x))
    return special_log(x);
  const auto [n, rest] = split_log(x);
  return n * head + settled(rest + n * tail);
}

template <typename F> F log2(F x) {
  constexpr F excess = 1 / ln_2_value - 1;
  if (!has_finite_log(x))
    return special_log(x);
  const auto [n, rest] = split_log(x);
  return n + settled(rest + rest * excess);
}

template <typename F> SYCLPAD_OUTLINE F log10(F x) {
  constexpr extended<F> log10_e = extended_constant<F>(0.43429448190325182765112891891660508L);
  return has_finite_log(x) ? rounded(extended_log(extend(x)) * log10_e) : special_log(x);
}

template <typename F> SYCLPAD_OUTLINE F log1p(F x) {
  if (is_negative(x) && !is_below_one(x))
    return is_within_one(x) ? infinity<F>(true) : not_a_number<F>();
  return is_zero(x) || !is_finite(x) ? x : rounded(extended_log1p(extend(x)));
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(log)
SYCLPAD_EXPORT_UNARY(log2)
SYCLPAD_EXPORT_UNARY(log10)
SYCLPAD_EXPORT_UNARY(log1p)
