#include "exponential.hpp"

namespace devicelib {

template <typename F> SYCLPAD_OUTLINE F pow(F x, F y) {
  if (is_zero(y) || bits_of(x) == float_format<F>::one)
    return 1;
  if (is_nan(x) || is_nan(y) || (is_below_zero(x) && is_finite(x) && !is_whole(y)))
    return not_a_number<F>();
  return rounded(signed_as(magnitude_to_power(x, extend(y)), is_negative(x) && is_whole(y) && has_odd_whole_part(y)));
}

template <typename F> SYCLPAD_OUTLINE F cbrt(F x) {
  constexpr extended<F> third = extended_constant<F>(1.0L / 3);
  if (is_zero(x) || !is_finite(x))
    return x;
  const extended<F> wide = extend(x);
  const int thirds = wide.exponent / 3;
  const extended<F> root = extended_exp2(extended_log2(scaled(wide, -3 * thirds)) * third);
  return rounded(signed_as(scaled(root, thirds), wide.negative));
}

template <typename F> SYCLPAD_OUTLINE F hypot(F x, F y) {
  if (is_infinite(x) || is_infinite(y))
    return infinity<F>(false);
  if (is_nan(x) || is_nan(y))
    return not_a_number<F>();
  const extended<F> a = extend(x), b = extend(y);
  return rounded(square_root(a * a + b * b));
}

} // namespace devicelib

SYCLPAD_EXPORT_BINARY(pow)
SYCLPAD_EXPORT_UNARY(cbrt)
SYCLPAD_EXPORT_BINARY(hypot)
