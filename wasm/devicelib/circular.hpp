// Sines, tangents and their inverses in extended precision.
#pragma once

#include "exponential.hpp"

namespace devicelib {

inline constexpr long double pi_value = 3.14159265358979323846264338327950288L;
template <typename F> inline constexpr extended<F> pi = extended_constant<F>(pi_value);
template <typename F> inline constexpr extended<F> half_pi = extended_constant<F>(pi_value / 2);

// With z = -r^2, sin(r) = r + r z P(z) and cos(r) = 1 + z Q(z), used for |r| <= pi / 4.
constexpr long double sin_coefficient(int k) { return inverse_factorial(2 * k + 3); }
constexpr long double cos_coefficient(int k) { return inverse_factorial(2 * k + 2); }
template <typename F> inline constexpr auto sin_series = taylor_series<F, 5, 9>(sin_coefficient);
template <typename F> inline constexpr auto cos_series = taylor_series<F, 5, 9>(cos_coefficient);

// Used up to tan(pi / 8).
template <typename F> inline constexpr auto atan_series = taylor_series<F, 10, 22>(atanh_coefficient);

// An angle in right angles.
template <typename F> using quadrants = integer_and_rest<F>;

template <typename F> SYCLPAD_INLINE quadrants<F> quadrants_of_half_turns(F x) {
  return split_at_nearest_integer(scaled(extend(x), 1));
}

template <typename F> SYCLPAD_INLINE quadrants<F> plus_right_angles(quadrants<F> angle, unsigned count) {
  return {int(angle.integer + count), angle.rest};
}

template <typename F> SYCLPAD_INLINE extended<F> extended_sin(quadrants<F> angle) {
  const extended<F> r = angle.rest * half_pi<F>, z = -(r * r);
  const bool is_cosine = angle.integer & 1;
  const extended<F> factor = one<F> + z * (is_cosine ? cos_series<F>(z) : sin_series<F>(z));
  const extended<F> result = is_cosine ? factor : r * factor;
  return signed_as(result, result.negative != bool(angle.integer & 2));
}

template <typename F> SYCLPAD_INLINE extended<F> extended_tan(quadrants<F> angle) {
  return extended_sin(angle) / extended_sin(plus_right_angles(angle, 1));
}

template <typename F> SYCLPAD_INLINE extended<F> extended_atan2(extended<F> y, extended<F> x) {
  constexpr extended<F> tan_of_eighth_pi = extended_constant<F>(root_2_value - 1);
  const bool is_steep = has_less_magnitude(x, y);
  const extended<F> rise = magnitude(is_steep ? x : y), run = magnitude(is_steep ? y : x);
  const bool from_diagonal = has_less_magnitude(run * tan_of_eighth_pi, rise) && rise.significand != 0;
  const extended<F> t = (from_diagonal ? rise - run : rise) / (from_diagonal ? rise + run : run), z = -(t * t);
  const extended<F> rest = t + t * z * atan_series<F>(z);

  // Reflect from the first octant.
  int octants = from_diagonal;
  if (is_steep)
    octants = 2 - octants;
  if (x.negative)
    octants = 4 - octants;
  const extended<F> angle = scaled(from_integer<F>(octants) * pi<F>, -2) + (is_steep != x.negative ? -rest : rest);
  return signed_as(angle, y.negative);
}

// The other leg of a right triangle whose hypotenuse is one.
template <typename F> SYCLPAD_INLINE extended<F> other_leg(extended<F> x) {
  return square_root((one<F> - x) * (one<F> + x));
}

// The inverse functions multiply their radians by `per_radian`.
template <typename F> SYCLPAD_INLINE F arcsine(F x, extended<F> per_radian) {
  return is_within_one(x) ? rounded(extended_atan2(extend(x), other_leg(extend(x))) * per_radian) : not_a_number<F>();
}

template <typename F> SYCLPAD_INLINE F arccosine(F x, extended<F> per_radian) {
  return is_within_one(x) ? rounded(extended_atan2(other_leg(extend(x)), extend(x)) * per_radian) : not_a_number<F>();
}

template <typename F> SYCLPAD_INLINE F arctangent(F y, F x, extended<F> per_radian) {
  return is_nan(y) || is_nan(x) ? not_a_number<F>() : rounded(extended_atan2(extend(y), extend(x)) * per_radian);
}

} // namespace devicelib
