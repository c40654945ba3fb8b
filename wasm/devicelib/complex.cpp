// What clang calls to multiply and divide complex numbers. As in C, a number with an infinite part is infinite even if
// its other part is a NaN.
#include "common.hpp"

namespace devicelib {

template <typename F> struct complex {
  F real;
  F imaginary;
};

template <typename F> SYCLPAD_INLINE bool is_infinite_number(complex<F> z) {
  return is_infinite(z.real) || is_infinite(z.imaginary);
}
template <typename F> SYCLPAD_INLINE bool is_finite_number(complex<F> z) {
  return is_finite(z.real) && is_finite(z.imaginary);
}
template <typename F> SYCLPAD_INLINE complex<F> conjugate(complex<F> z) { return {z.real, -z.imaginary}; }

template <typename F> SYCLPAD_INLINE complex<F> plain_product(complex<F> z, complex<F> w) {
  return {z.real * w.real - z.imaginary * w.imaginary, z.real * w.imaginary + z.imaginary * w.real};
}

// A finite number that points the same way.
template <typename F> SYCLPAD_INLINE complex<F> direction(complex<F> z) {
  const auto part = [is_infinite_z = is_infinite_number(z)](F x) __attribute__((always_inline)) {
    return is_infinite_z || is_nan(x) ? with_sign<F>(is_infinite(x) ? float_format<F>::one : 0, is_negative(x)) : x;
  };
  return {part(z.real), part(z.imaginary)};
}

template <typename F> constexpr F times_infinity(F x) {
  return is_zero(x) || is_nan(x) ? not_a_number<F>() : infinity<F>(is_negative(x));
}
template <typename F> SYCLPAD_INLINE complex<F> to_infinity(complex<F> z) {
  return {times_infinity(z.real), times_infinity(z.imaginary)};
}

template <typename F> SYCLPAD_INLINE complex<F> multiply(complex<F> z, complex<F> w) {
  if (is_infinite_number(z) || is_infinite_number(w))
    return to_infinity(plain_product(direction(z), direction(w)));
  return plain_product(z, w);
}

template <typename F> SYCLPAD_INLINE complex<F> divide(complex<F> z, complex<F> w) {
  using format = float_format<F>;
  if (is_zero(w.real) && is_zero(w.imaginary))
    return to_infinity(is_negative(w.real) ? complex<F>{-z.real, -z.imaginary} : z);
  if (is_infinite_number(z) && is_finite_number(w))
    return to_infinity(plain_product(direction(z), conjugate(w)));
  if (is_infinite_number(w) && is_finite_number(z)) {
    const complex<F> signs = plain_product(z, conjugate(direction(w)));
    return {zero<F>(is_negative(signs.real)), zero<F>(is_negative(signs.imaginary))};
  }

  // A power of two brings the divisor near one, so that its square neither overflows nor vanishes.
  const int field = exponent_field(magnitude_bits(w.real) > magnitude_bits(w.imaginary) ? w.real : w.imaginary);
  const F scale =
      from_bits<F>(word_t<F>(field < 2 * format::bias ? 2 * format::bias - field : 1) << format::fraction_bits);
  const complex<F> divisor{w.real * scale, w.imaginary * scale}, numerator = plain_product(z, conjugate(divisor));
  const F norm = divisor.real * divisor.real + divisor.imaginary * divisor.imaginary;
  return {numerator.real / norm * scale, numerator.imaginary / norm * scale};
}

} // namespace devicelib

#define SYCLPAD_EXPORT_COMPLEX(name, F, operation)                                                                     \
  SYCLPAD_EXPORT_INLINE _Complex F name(F a, F b, F c, F d) {                                                          \
    const auto [real, imaginary] = devicelib::operation<F>({a, b}, {c, d});                                            \
    return __builtin_complex(real, imaginary);                                                                         \
  }

SYCLPAD_EXPORT_COMPLEX(__mulsc3, float, multiply)
SYCLPAD_EXPORT_COMPLEX(__muldc3, double, multiply)
SYCLPAD_EXPORT_COMPLEX(__divsc3, float, divide)
SYCLPAD_EXPORT_COMPLEX(__divdc3, double, divide)
