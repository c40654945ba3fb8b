#include "exponential.hpp"

#include <sycl/detail/sycl_only_math.hpp>

namespace devicelib {

template <typename F> SYCLPAD_OUTLINE F general_exp(F x, bool in_base_two) {
  return is_nan(x) ? x : rounded(extended_exp2(in_base_two ? extend(x) : extend(x) * log2_e<F>));
}

// 2^n * exp(r), which must be a normal number.
template <typename F> SYCLPAD_INLINE F scaled_exp(F n, F r) {
  const F near_one = 1 + settled(r + r * r * polynomial<exp_coefficient, 6, 12>(r));
  return from_bits<F>(bits_of(near_one) + (word_t<F>(int(n)) << float_format<F>::fraction_bits));
}

template <typename F> F exp(F x) {
  constexpr long double ln_2_head = leading_bits(ln_2_value, by_precision<F>(16, 42));
  constexpr F head = ln_2_head, tail = ln_2_value - ln_2_head, per_ln_2 = 1 / ln_2_value;
  constexpr F limit = (float_format<F>::bias - 2) * ln_2_value;
  if (!is_smaller(x, limit))
    return general_exp(x, false);
  const F n = __builtin_elementwise_rint(x * per_ln_2);
  return scaled_exp(n, settled(x - n * head) - n * tail);
}

template <typename F> F exp2(F x) {
  constexpr F to_base_e = ln_2_value;
  if (!is_smaller<F>(x, float_format<F>::bias - 2))
    return general_exp(x, true);
  const F n = __builtin_elementwise_rint(x);
  return scaled_exp(n, settled(x - n) * to_base_e);
}

template <typename F> SYCLPAD_OUTLINE F expm1(F x) { return is_nan(x) ? x : rounded(extended_expm1(extend(x))); }

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(exp)
SYCLPAD_EXPORT_UNARY(exp2)
SYCLPAD_EXPORT_UNARY(expm1)

extern "C" float exp10f(float x) { return __syclpad_exp10f(x); }
extern "C" double exp10(double x) { return __syclpad_exp10(x); }
