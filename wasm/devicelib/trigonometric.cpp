#include "circular.hpp"

namespace devicelib {

// The binary digits of 2 / pi, after as many zeros as the smallest argument of `quadrants_of_radians` needs.
constexpr int leading_zeros = 96;
constexpr uint32_t two_over_pi[] = {0x00000000, 0x00000000, 0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0,
                                    0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea,
                                    0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41,
                                    0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b,
                                    0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
                                    0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};

// A word of those digits. The first after the point is digit 1.
template <typename Word> SYCLPAD_INLINE Word digits_from(int first) {
  const unsigned position = first - 1 + leading_zeros, index = position / 32, shift = position % 32;
  Word digits = 0;
  for (unsigned i = index; i < index + width<Word> / 32; ++i)
    digits = digits << 16 << 16 | two_over_pi[i] << shift | shifted_out(two_over_pi[i + 1], shift);
  return digits;
}

// Payne and Hanek's reduction of |x|. Earlier digits would only add whole turns, and three words of them leave a word
// of precision even for the value that is closest to a multiple of pi / 2.
template <typename F> SYCLPAD_INLINE quadrants<F> quadrants_of_radians(F x) {
  using word = word_t<F>;
  const extended<F> angle = extend(absolute(x));
  if (angle.exponent < -1)
    return {0, angle / half_pi<F>};

  const int first = angle.exponent - width<word>;
  const word top = angle.significand * digits_from<word>(first);
  const word bottom = wide_product(angle.significand, digits_from<word>(first + 2 * width<word>)).high;
  const double_word<word> turns =
      wide_product(angle.significand, digits_from<word>(first + width<word>)) + double_word<word>{top, bottom};

  const double_word<word> fraction{turns.high << 2 | shifted_out(turns.low, 2), turns.low << 2};
  const bool rounds_up = fraction.high >= top_bit<word>;
  return {int(shifted_out(turns.high, 2)) + rounds_up,
          normalized<F>(rounds_up ? double_word<word>{0, 0} - fraction : fraction, -1, rounds_up)};
}

template <typename F> SYCLPAD_OUTLINE F general_sin(F x, unsigned right_angles) {
  return is_finite(x) ? rounded(extended_sin(plus_right_angles(quadrants_of_radians(x), right_angles)))
                      : not_a_number<F>();
}

// sin(|x| + right_angles * pi / 2)
template <typename F> SYCLPAD_INLINE F shifted_sin(F x, unsigned right_angles) {
  constexpr int piece = by_precision<F>(12, 26);
  constexpr long double head = leading_bits(pi_value / 2, piece), two_heads = leading_bits(pi_value / 2, 2 * piece);
  constexpr F first = head, second = two_heads - head, third = pi_value / 2 - two_heads, per_right_angle = 2 / pi_value;
  if (!is_smaller<F>(x, by_precision<F>(6000, 1'000'000)))
    return general_sin(x, right_angles);

  const F n = __builtin_elementwise_rint(absolute(x) * per_right_angle);
  const F r = settled(settled(absolute(x) - n * first) - n * second) - n * third, z = -(r * r);
  const unsigned quadrant = int(n) + right_angles;
  F result;
  if (quadrant & 1)
    result = 1 + z * polynomial<cos_coefficient, 5, 8>(z);
  else if (is_zero(n) || !is_smaller<F>(r, 0x1p-10f))
    result = r + r * z * polynomial<sin_coefficient, 4, 8>(z);
  else // Too many digits have cancelled.
    return general_sin(x, right_angles);
  return quadrant & 2 ? -result : result;
}

template <typename F> F sin(F x) { return is_smaller<F>(x, 0x1p-27f) ? x : shifted_sin(x, is_negative(x) ? 2 : 0); }
template <typename F> F cos(F x) { return shifted_sin(x, 1); }

template <typename F> SYCLPAD_OUTLINE F tan(F x) {
  if (!is_finite(x))
    return not_a_number<F>();
  const extended<F> tangent = extended_tan(quadrants_of_radians(x));
  return rounded(is_negative(x) ? -tangent : tangent);
}

template <typename F> SYCLPAD_OUTLINE F asin(F x) { return arcsine(x, one<F>); }
template <typename F> SYCLPAD_OUTLINE F acos(F x) { return arccosine(x, one<F>); }
template <typename F> SYCLPAD_OUTLINE F atan2(F y, F x) { return arctangent(y, x, one<F>); }
template <typename F> F atan(F x) { return atan2<F>(x, 1); }

template <typename F> SYCLPAD_INLINE void sincos(F x, F *sine, F *cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(sin)
SYCLPAD_EXPORT_UNARY(cos)
SYCLPAD_EXPORT_UNARY(tan)
SYCLPAD_EXPORT_UNARY(asin)
SYCLPAD_EXPORT_UNARY(acos)
SYCLPAD_EXPORT_UNARY(atan)
SYCLPAD_EXPORT_BINARY(atan2)

SYCLPAD_EXPORT_INLINE void sincosf(float x, float *sine, float *cosine) { devicelib::sincos(x, sine, cosine); }
SYCLPAD_EXPORT_INLINE void sincos(double x, double *sine, double *cosine) { devicelib::sincos(x, sine, cosine); }
