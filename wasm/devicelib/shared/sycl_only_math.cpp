#include "../circular.hpp"

#include <sycl/detail/sycl_only_math.hpp>

namespace devicelib {

template <typename F> inline constexpr extended<F> half_turns_per_radian = extended_constant<F>(1 / pi_value);

template <typename F> SYCLPAD_OUTLINE F asinpi(F x) { return arcsine(x, half_turns_per_radian<F>); }
template <typename F> SYCLPAD_OUTLINE F acospi(F x) { return arccosine(x, half_turns_per_radian<F>); }
template <typename F> SYCLPAD_OUTLINE F atan2pi(F y, F x) { return arctangent(y, x, half_turns_per_radian<F>); }

// sin(pi |x| + right_angles * pi / 2), whose zeros are all positive.
template <typename F> SYCLPAD_INLINE extended<F> shifted_sinpi(F x, unsigned right_angles) {
  const extended<F> sine = extended_sin(plus_right_angles(quadrants_of_half_turns(absolute(x)), right_angles));
  return signed_as(sine, sine.negative && sine.significand != 0);
}

template <typename F> SYCLPAD_INLINE F round_odd_function(extended<F> of_magnitude, F x) {
  return rounded(is_negative(x) ? -of_magnitude : of_magnitude);
}

template <typename F> SYCLPAD_OUTLINE F sinpi(F x) {
  return is_finite(x) ? round_odd_function(shifted_sinpi(x, 0), x) : not_a_number<F>();
}

template <typename F> SYCLPAD_OUTLINE F cospi(F x) {
  return is_finite(x) ? rounded(shifted_sinpi(x, 1)) : not_a_number<F>();
}

template <typename F> SYCLPAD_OUTLINE F tanpi(F x) {
  return is_finite(x) ? round_odd_function(shifted_sinpi(x, 0) / shifted_sinpi(x, 1), x) : not_a_number<F>();
}

template <typename F> SYCLPAD_OUTLINE F pown(F x, int n) {
  if (n == 0)
    return 1;
  return is_nan(x) ? x : rounded(signed_as(magnitude_to_power(x, from_integer<F>(n)), is_negative(x) && (n & 1)));
}

template <typename F> SYCLPAD_OUTLINE F rootn(F x, int n) {
  if (n == 0 || is_nan(x) || (is_below_zero(x) && (n & 1) == 0))
    return not_a_number<F>();
  return rounded(signed_as(magnitude_to_power(x, one<F> / from_integer<F>(n)), is_negative(x) && (n & 1)));
}

template <typename F> SYCLPAD_OUTLINE F exp10(F x) {
  constexpr extended<F> log2_10 = extended_constant<F>(3.32192809488736234787031942948939018L);
  if (is_whole(x) && is_smaller<F>(x, 64))
    return pown<F>(10, int(x));
  return is_nan(x) ? x : rounded(extended_exp2(extend(x) * log2_10));
}

} // namespace devicelib

#define SYCLPAD_EXPORT_SYCL_ONLY(F, f)                                                                                 \
  F __syclpad_acospi##f(F x) noexcept { return devicelib::acospi(x); }                                                 \
  F __syclpad_asinpi##f(F x) noexcept { return devicelib::asinpi(x); }                                                 \
  F __syclpad_atan2pi##f(F y, F x) noexcept { return devicelib::atan2pi(y, x); }                                       \
  F __syclpad_cospi##f(F x) noexcept { return devicelib::cospi(x); }                                                   \
  F __syclpad_sinpi##f(F x) noexcept { return devicelib::sinpi(x); }                                                   \
  F __syclpad_tanpi##f(F x) noexcept { return devicelib::tanpi(x); }                                                   \
  F __syclpad_exp10##f(F x) noexcept { return devicelib::exp10(x); }                                                   \
  F __syclpad_pown##f(F x, int n) noexcept { return devicelib::pown(x, n); }                                           \
  F __syclpad_rootn##f(F x, int n) noexcept { return devicelib::rootn(x, n); }

SYCLPAD_EXPORT_SYCL_ONLY(float, f)
SYCLPAD_EXPORT_SYCL_ONLY(double, )
