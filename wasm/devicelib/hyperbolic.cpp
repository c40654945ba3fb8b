#include "exponential.hpp"

namespace devicelib {

template <typename F> SYCLPAD_OUTLINE F sinh(F x) {
  if (is_nan(x))
    return x;
  const extended<F> e = extended_expm1(extend(absolute(x)));
  return rounded(signed_as(scaled(e + e / (e + one<F>), -1), is_negative(x)));
}

template <typename F> SYCLPAD_OUTLINE F cosh(F x) {
  if (is_nan(x))
    return x;
  const extended<F> e = extended_exp(extend(x));
  return rounded(scaled(e + one<F> / e, -1));
}

template <typename F> SYCLPAD_OUTLINE F tanh(F x) {
  if (is_nan(x))
    return x;
  const extended<F> e = extended_expm1(scaled(extend(x), 1));
  return rounded(e / (e + two<F>));
}

template <typename F> SYCLPAD_OUTLINE F asinh(F x) {
  if (!is_finite(x))
    return x;
  const extended<F> a = extend(absolute(x)), square = a * a;
  return rounded(signed_as(extended_log1p(a + square / (one<F> + square_root(one<F> + square))), is_negative(x)));
}

template <typename F> SYCLPAD_OUTLINE F acosh(F x) {
  if (is_negative(x) || is_below_one(x))
    return not_a_number<F>();
  if (!is_finite(x))
    return x;
  const extended<F> excess = extend(x) - one<F>;
  return rounded(extended_log1p(excess + square_root(excess * (excess + two<F>))));
}

template <typename F> SYCLPAD_OUTLINE F atanh(F x) {
  if (!is_below_one(x))
    return is_within_one(x) ? infinity<F>(is_negative(x)) : not_a_number<F>();
  const extended<F> a = extend(absolute(x));
  return rounded(signed_as(scaled(extended_log1p(scaled(a, 1) / (one<F> - a)), -1), is_negative(x)));
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(sinh)
SYCLPAD_EXPORT_UNARY(cosh)
SYCLPAD_EXPORT_UNARY(tanh)
SYCLPAD_EXPORT_UNARY(asinh)
SYCLPAD_EXPORT_UNARY(acosh)
SYCLPAD_EXPORT_UNARY(atanh)
