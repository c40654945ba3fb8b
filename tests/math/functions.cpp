// The maths built-ins for the type REAL, with the bounds of OpenCL's full profile.
#include "harness.hpp"

using F = REAL;
const long double pi = std::acos(-1.0L);

// The references avoid wasi-libc's long double remainder and remquo, which are wrong for large quotients.
long double within_one_turn(long double x) { return x - 2 * std::rint(x / 2); }

long double sinpi(long double x) {
  const long double turn = within_one_turn(x);
  const long double folded = std::fabs(turn) > 0.5L ? std::copysign(1.0L, turn) - turn : turn;
  return folded == 0 ? std::copysign(0.0L, x) : std::sin(pi * folded);
}
long double cospi(long double x) { return sinpi(0.5L - std::fabs(within_one_turn(x))); }

// wasi-libc's long double powers have only the precision of double, so the exponent's rounding error is put back.
long double rootn(long double x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return NAN;
  const long double a = std::fabs(x), exponent = 1.0 / n, root = std::pow(a, exponent);
  const long double correction = std::isnormal(a) ? 1 + std::log(a) * (1.0L / n - exponent) : 1;
  return std::copysign(root * correction, n % 2 ? x : 1);
}

// Near its zeros at negative arguments, lgamma is good only in absolute terms.
template <typename T> T away_from_zeros(T x, T result) {
  return sycl::signbit(float(x)) && std::fabs(result) < 1 ? 1 : result;
}

// Some functions are a GPU's own instructions, which may take a denormal float for zero.
F flushed(F x) { return sizeof(F) == 4 && !sycl::isnormal(x) && sycl::isfinite(x) ? 0 : x; }

int small_integer(F x) { return sycl::isless(sycl::fabs(x), F(2000)) ? int(x) : 7; }

template <typename Second, typename Function> F second_result(Function function) {
  Second second;
  function(&second);
  return second;
}

int main() {
  Harness<F> harness;
  CHECK_UNARY(acos, 4);
  CHECK("acosh", 4, sycl::acosh(x), x < 1 ? NAN : std::acosh(x)); // wasi-libc misses some negative arguments.
  CHECK_UNARY(asin, 4);
  CHECK_UNARY(asinh, 4);
  CHECK_UNARY(atan, 5);
  CHECK_UNARY(atanh, 5);
  CHECK_UNARY(cbrt, 2);
  CHECK("ceil", 0, sycl::ceil(flushed(x)), std::ceil(1.0L * flushed(a)));
  CHECK_UNARY(cos, 4);
  CHECK_UNARY(cosh, 4);
  CHECK_UNARY(erf, 16);
  CHECK_UNARY(erfc, 16);
  CHECK_UNARY(exp, 3);
  CHECK_UNARY(exp2, 3);
  CHECK_UNARY(expm1, 3);
  CHECK("floor", 0, sycl::floor(flushed(x)), std::floor(1.0L * flushed(a)));
  CHECK_UNARY(log, 3);
  CHECK_UNARY(log10, 3);
  CHECK_UNARY(log1p, 2);
  CHECK_UNARY(log2, 3);
  CHECK_UNARY(logb, 0);
  CHECK_UNARY(rint, 0);
  CHECK_UNARY(round, 0);
  CHECK_UNARY(sin, 4);
  CHECK_UNARY(sinh, 4);
  CHECK("sqrt", 3, sycl::sqrt(flushed(x)), std::sqrt(1.0L * flushed(a)));
  CHECK_UNARY(tan, 5);
  CHECK_UNARY(tanh, 5);
  CHECK_UNARY(tgamma, 16);
  CHECK_UNARY(trunc, 0);
  CHECK_BINARY(atan2, 6);
  CHECK_BINARY(fdim, 0.5);
  CHECK_BINARY(fmod, 0);
  CHECK_BINARY(hypot, 4);
  CHECK_BINARY(pow, 16);
  CHECK("remainder", 0, sycl::remainder(x, y), std::remainder(a, b));
  CHECK("acospi", 5, sycl::acospi(x), std::acos(x) / pi);
  CHECK("asinpi", 5, sycl::asinpi(x), std::asin(x) / pi);
  CHECK("atanpi", 5, sycl::atanpi(x), std::atan(x) / pi);
  CHECK("atan2pi", 6, sycl::atan2pi(x, y), std::atan2(x, y) / pi);
  CHECK("sinpi", 4, sycl::sinpi(x), sinpi(x));
  CHECK("cospi", 4, sycl::cospi(x), cospi(x));
  CHECK("tanpi", 6, sycl::tanpi(x), sinpi(x) / cospi(x));
  CHECK("exp10", 3, sycl::exp10(x), std::pow(10.0L, x));
  CHECK("rsqrt", 2, sycl::rsqrt(flushed(x)), 1 / std::sqrt(1.0L * flushed(a)));
  CHECK("lgamma", 16, away_from_zeros(x, sycl::lgamma(x)), away_from_zeros(x, std::lgamma(x)));
  CHECK("pown", 16, sycl::pown(x, small_integer(y)), std::pow(x, 1.0L * small_integer(b)));
  CHECK("rootn", 16, sycl::rootn(x, small_integer(y)), rootn(x, small_integer(b)));
  CHECK("ldexp", 0.5, sycl::ldexp(x, small_integer(y)), std::ldexp(x, small_integer(b)));
  // wasi-libc loses the sign of a product that underflows when the addend is zero.
  CHECK("fma", 0, sycl::fma(x, y, sycl::isequal(z, F(0)) ? 1 : z), std::fma(a, b, c == 0 ? 1 : c));
  CHECK("fmax", 0, sycl::fabs(sycl::fmax(flushed(x), flushed(y))), std::fabs(std::fmax(flushed(a), flushed(b))));
  CHECK("fmin", 0, sycl::fabs(sycl::fmin(flushed(x), flushed(y))), std::fabs(std::fmin(flushed(a), flushed(b))));
  CHECK("nextafter", 0, sycl::nextafter(x, y), std::nextafter(a, b));
  CHECK("ilogb", 0, sycl::ilogb(x) / 2, F(std::ilogb(x) / 2));
  CHECK("frexp", 0, second_result<int>([=](int *e) { sycl::frexp(x, e); }),
        x == 0 || !std::isfinite(x) ? 0 : std::ilogb(x) + 1);
  CHECK("modf", 0, sycl::modf(x, &y), std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x));
  CHECK("remquo", 0, second_result<int>([=](int *q) { sycl::remquo(x, y, q), *q %= 8; }),
        second_result<int>([=](int *q) { *q = 0, std::remquo(a, b, q), *q %= 8; }));
}
