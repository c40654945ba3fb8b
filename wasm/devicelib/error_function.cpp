#include "exponential.hpp"

namespace devicelib {

// With z = -x^2, erf(x) = 2 / sqrt(pi) * x * (1 + z P(z)), used for |x| < 1.
constexpr long double erf_coefficient(int k) { return inverse_factorial(k + 1) / (2 * k + 3); }
template <typename F> constexpr auto erf_series = taylor_series<F, 11, 19>(erf_coefficient);

// erfc(x) = exp(-x^2) / (x + 1/2) * P((x - 3) / (x + 3)), where P interpolates at Chebyshev's nodes for 1 <= x <= 28.
template <typename F>
constexpr auto erfc_series = listed_series<F>(
    {6.2650402893e-1L, -6.7810558969e-2L, -2.3781113929e-2L, 6.48228561e-2L, -5.9637806638e-2L, 3.415072959e-2L,
     -1.1874492924e-2L, 1.2766125984e-3L, 8.9411303272e-4L, -3.8632320688e-4L, 3.1006039426e-5L},
    {6.26504029134864826509e-1L,  -6.78105530622905990672e-2L, -2.37811471767256229213e-2L, 6.48225793513818252504e-2L,
     -5.96368317076340647264e-2L, 3.4154013671931329794e-2L,   -1.18852574599428242608e-2L, 1.26469590919779661036e-3L,
     9.44345188867074847931e-4L,  -3.89916151074859129865e-4L, -5.25799772078333238805e-5L, 6.25498075980900067556e-5L,
     2.47511944930076978989e-6L,  -1.00510544006280162775e-5L, -3.66772128907361291535e-7L, 1.73911198971708427295e-6L,
     1.79391701836834575598e-7L,  -3.14887972569655746943e-7L, -6.88073774577140441183e-8L, 5.861991009059903649e-8L,
     1.49548280762968422133e-8L,  -9.65857228351012489014e-9L});

template <typename F> SYCLPAD_INLINE extended<F> erf_near_zero(F x) {
  constexpr extended<F> slope = extended_constant<F>(1.12837916709551257389615890312154517L);
  const extended<F> wide = extend(x), z = -(wide * wide);
  return slope * wide * (one<F> + z * erf_series<F>(z));
}

// erfc(|x|), which underflows well before the polynomial's range ends.
template <typename F> SYCLPAD_INLINE extended<F> erfc_tail(F x) {
  constexpr extended<F> three = extended_constant<F>(3);
  const extended<F> a = extend(is_smaller<F>(x, 28) ? absolute(x) : 28);
  return extended_exp(-(a * a)) / (a + one_half<F>)*erfc_series<F>((a - three) / (a + three));
}

template <typename F> SYCLPAD_OUTLINE F erf(F x) {
  if (is_nan(x))
    return x;
  return rounded(is_below_one(x) ? erf_near_zero(x) : signed_as(one<F> - erfc_tail(x), is_negative(x)));
}

template <typename F> SYCLPAD_OUTLINE F erfc(F x) {
  if (is_nan(x))
    return x;
  if (is_below_one(x))
    return rounded(one<F> - erf_near_zero(x));
  const extended<F> tail = erfc_tail(x);
  return rounded(is_negative(x) ? two<F> - tail : tail);
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(erf)
SYCLPAD_EXPORT_UNARY(erfc)
