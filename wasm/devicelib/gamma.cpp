#include "circular.hpp"

namespace devicelib {

// 1 / gamma(1 + z) = 1 + z P(z), where P interpolates at Chebyshev's nodes for |z| <= 1/2.
template <typename F>
constexpr auto inverse_gamma_series = listed_series<F>(
    {5.7721566486e-1L, -6.5587807152e-1L, -4.2002627622e-2L, 1.6653861191e-1L, -4.2197972114e-2L, -9.6219882687e-3L,
     7.2216129159e-3L, -1.1649817032e-3L, -2.2753778363e-4L, 1.2721694234e-4L},
    {5.77215664901532860607e-1L, -6.55878071520253881474e-1L, -4.20026350340952355619e-2L, 1.66538611382291565817e-1L,
     -4.21977345555443304269e-2L, -9.62197152788124924767e-3L, 7.21894324666274582039e-3L, -1.16516759175147498921e-3L,
     -2.15241674106069219991e-4L, 1.2805028095171329421e-4L, -2.01348548989579897048e-5L, -1.25048259477501601202e-6L,
     1.13302812265737613847e-6L, -2.05680913644095265022e-7L, 6.11228182534046951045e-9L, 5.11041040568115597408e-9L,
     -1.1726689437071390521e-9L});

// Stirling's correction is P(1 / x^2) / x. Coefficient k is B(2k + 2) / ((2k + 2) (2k + 1)) for Bernoulli's numbers B.
constexpr int stirling_threshold = 32;
template <typename F>
constexpr auto stirling_series =
    listed_series<F>({1.0L / 12, -1.0L / 360}, {1.0L / 12, -1.0L / 360, 1.0L / 1260, -1.0L / 1680, 1.0L / 1188});

// gamma(x) = factor / (1 + excess), by the recurrence from the interval around one.
template <typename F> struct gamma_parts {
  extended<F> factor;
  extended<F> excess;
};

template <typename F> SYCLPAD_INLINE gamma_parts<F> split_gamma(F x) {
  const auto [n, z] = split_at_nearest_integer(extend(x));
  const bool is_below = n < 1;
  extended<F> product = one<F>;
  for (int k = is_below ? n : 1; k < (is_below ? 1 : n); ++k)
    product = product * (from_integer<F>(k) + z);
  return {is_below ? one<F> / product : product, z * inverse_gamma_series<F>(z)};
}

template <typename F> SYCLPAD_OUTLINE F tgamma(F x) {
  if (is_zero(x))
    return infinity<F>(is_negative(x));
  if (is_nan(x) || (is_negative(x) && is_whole(x)))
    return not_a_number<F>();
  if (!is_smaller<F>(x, by_precision<F>(50, 200)))
    return is_negative(x) ? zero<F>(gamma_is_negative(x)) : infinity<F>(false);
  const auto [factor, excess] = split_gamma(x);
  return rounded(factor / (one<F> + excess));
}

template <typename F> SYCLPAD_INLINE extended<F> stirling(extended<F> x) {
  constexpr extended<F> half_ln_two_pi = extended_constant<F>(0.91893853320467274178032973640561764L);
  const extended<F> inverse = one<F> / x;
  return (x - one_half<F>)*extended_log(x) - x + half_ln_two_pi + inverse * stirling_series<F>(inverse * inverse);
}

template <typename F> SYCLPAD_OUTLINE F lgamma(F x) {
  if (is_nan(x))
    return x;
  if (is_zero(x) || is_infinite(x) || (is_negative(x) && is_whole(x)))
    return infinity<F>(false);
  if (is_smaller<F>(x, stirling_threshold)) {
    const auto [factor, excess] = split_gamma(x);
    return rounded(extended_log(factor) - extended_log1p(excess));
  }
  const extended<F> a = extend(absolute(x)), of_magnitude = stirling(a);
  if (!is_negative(x))
    return rounded(of_magnitude);
  return rounded(extended_log(pi<F> / (a * extended_sin(quadrants_of_half_turns(x)))) - of_magnitude);
}

template <typename F> SYCLPAD_INLINE F lgamma_r(F x, int *sign) {
  *sign = gamma_is_negative(x) ? -1 : 1;
  return lgamma(x);
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(tgamma)
SYCLPAD_EXPORT_UNARY(lgamma)

SYCLPAD_EXPORT_INLINE float lgammaf_r(float x, int *sign) { return devicelib::lgamma_r(x, sign); }
SYCLPAD_EXPORT_INLINE double lgamma_r(double x, int *sign) { return devicelib::lgamma_r(x, sign); }
