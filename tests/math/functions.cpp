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
Expected log_gamma(long double x) {
  const long double value = std::lgamma(x);
  return std::signbit(x) && std::fabs(value) < 1 ? Expected(value, 1) : value;
}

long double powr(long double x, long double y) { return std::isnan(y * std::log(x)) ? NAN : std::pow(std::fabs(x), y); }

long double fract(long double x) {
  if (x == 0 || !std::isfinite(x))
    return std::isnan(x) ? x : std::copysign(0.0L, x);
  return std::fmin(x - std::floor(x), 1 - double(std::numeric_limits<F>::epsilon()) / 2);
}

Expected maxmag(long double x, long double y) {
  return either_zero(std::fabs(x) > std::fabs(y) ? x : std::fabs(y) > std::fabs(x) ? y : std::fmax(x, y));
}
Expected minmag(long double x, long double y) {
  return either_zero(std::fabs(x) < std::fabs(y) ? x : std::fabs(y) < std::fabs(x) ? y : std::fmin(x, y));
}

template <typename T> T next_after(T x, T y) { return std::nextafter(x, y); }
// The C library has no half: this takes the least step that makes a difference.
sycl::half next_after(sycl::half from, sycl::half to) {
  const float x = from, y = to;
  if (!(x < y || x > y))
    return x == y ? y : NAN;
  if (std::isinf(x))
    return std::copysign(65504.0f, x);
  float step = std::copysign(0x1p-24f, y - x);
  while (float(sycl::half(x + step)) == x)
    step *= 2;
  return std::copysign(float(sycl::half(x + step)), x == 0 ? y : x);
}

// Large arguments stand for the ends of the range.
int as_integer(F x) {
  if (sycl::isless(sycl::fabs(x), F(2000)))
    return int(x);
  return sycl::isnan(x) ? 7 : sycl::signbit(x) ? INT_MIN : INT_MAX;
}

template <typename Second, typename Function> auto second_result(Function function) {
  Second second;
  function(&second);
  return +second;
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
  CHECK("ceil", 0, sycl::ceil(x), by_hardware(std::ceil(x)));
  CHECK_UNARY(cos, 4);
  CHECK_UNARY(cosh, 4);
  CHECK_UNARY(erf, 16);
  CHECK_UNARY(erfc, 16);
  CHECK_UNARY(exp, 3);
  CHECK_UNARY(exp2, 3);
  CHECK_UNARY(expm1, 3);
  CHECK_UNARY(fabs, 0);
  CHECK("floor", 0, sycl::floor(x), by_hardware(std::floor(x)));
  CHECK_UNARY(log, 3);
  CHECK_UNARY(log10, 3);
  CHECK_UNARY(log1p, 2);
  CHECK_UNARY(log2, 3);
  CHECK_UNARY(logb, 0);
  CHECK_UNARY(rint, 0);
  CHECK_UNARY(round, 0);
  CHECK_UNARY(sin, 4);
  CHECK_UNARY(sinh, 4);
  CHECK("sqrt", harness.unless_correctly_rounded(3), sycl::sqrt(x), by_hardware(std::sqrt(x)));
  CHECK_UNARY(tan, 5);
  CHECK_UNARY(tanh, 5);
  CHECK_UNARY(tgamma, 16);
  CHECK_UNARY(trunc, 0);
  CHECK_BINARY(atan2, 6);
  CHECK_BINARY(copysign, 0);
  CHECK_BINARY(fdim, 0.5);
  CHECK_BINARY(fmod, 0);
  CHECK_BINARY(hypot, 4);
  CHECK_BINARY(pow, 16);
  CHECK("remainder", 0, sycl::remainder(x, y), std::remainder(+a, +b));
  CHECK("acospi", 5, sycl::acospi(x), std::acos(x) / pi);
  CHECK("asinpi", 5, sycl::asinpi(x), std::asin(x) / pi);
  CHECK("atanpi", 5, sycl::atanpi(x), std::atan(x) / pi);
  CHECK("atan2pi", 6, sycl::atan2pi(x, y), std::atan2(x, y) / pi);
  CHECK("sinpi", 4, sycl::sinpi(x), sinpi(x));
  CHECK("cospi", 4, sycl::cospi(x), cospi(x));
  CHECK("tanpi", 6, sycl::tanpi(x), sinpi(x) / cospi(x));
  CHECK("exp10", 3, sycl::exp10(x), std::pow(10.0L, x));
  CHECK("rsqrt", 2, sycl::rsqrt(x), by_hardware(1 / std::sqrt(x)));
  CHECK("powr", 16, sycl::powr(x, y), powr(x, y));
  CHECK("lgamma", 16, sycl::lgamma(x), log_gamma(x));
  CHECK("lgamma_r-sign", 0, second_result<int>([=](int *sign) { sycl::lgamma_r(x, sign); }),
        only_if(x > 0 || x - std::floor(x) > 0, x > 0 || std::fmod(double(std::floor(x)), 2) == 0 ? 1 : -1));
  CHECK("sincos", 4, sycl::sincos(x, &y), std::sin(x));
  CHECK("sincos-cosine", 4, second_result<F>([=](F *cosine) { sycl::sincos(x, cosine); }), std::cos(x));
  CHECK("pown", 16, sycl::pown(x, as_integer(y)), std::pow(x, 1.0L * as_integer(b)));
  CHECK("rootn", 16, sycl::rootn(x, as_integer(y)), rootn(x, as_integer(b)));
  CHECK("ldexp", 0.5, sycl::ldexp(x, as_integer(y)), std::ldexp(x, as_integer(b)));
  CHECK("fma", 0.5, sycl::fma(x, y, z), by_hardware(x * y + z));
  CHECK("fmax", 0, sycl::fmax(x, y), by_hardware(either_zero(std::fmax(x, y))));
  CHECK("fmin", 0, sycl::fmin(x, y), by_hardware(either_zero(std::fmin(x, y))));
  CHECK("maxmag", 0, sycl::maxmag(x, y), by_hardware(maxmag(x, y)));
  CHECK("minmag", 0, sycl::minmag(x, y), by_hardware(minmag(x, y)));
  CHECK("nextafter", 0, sycl::nextafter(x, y), double(next_after(a, b)));
  CHECK("ilogb", 0, sycl::ilogb(x) / 2, double(F(std::ilogb(x) / 2)));
  CHECK("frexp", 0, ([=](int exponent) { return sycl::frexp(x, &exponent); }(0)),
        ([=](int exponent) { return std::frexp(x, &exponent); }(0)));
  CHECK("frexp-exponent", 0, second_result<int>([=](int *e) { sycl::frexp(x, e); }),
        x == 0 || !std::isfinite(x) ? 0 : std::ilogb(x) + 1);
  CHECK("modf", 0, sycl::modf(x, &y), std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x));
  CHECK("modf-whole", 0, second_result<F>([=](F *whole) { sycl::modf(x, whole); }), std::trunc(x));
  CHECK("fract", 0.5, sycl::fract(x, &y), by_hardware(fract(x)));
  CHECK("fract-whole", 0, second_result<F>([=](F *whole) { sycl::fract(x, whole); }), by_hardware(std::floor(x)));
  CHECK("remquo", 0, ([=](int quotient) { return sycl::remquo(x, y, &quotient); }(0)), std::remainder(+a, +b));
  CHECK("remquo-quotient", 0, second_result<int>([=](int *q) { sycl::remquo(x, y, q), *q %= 8; }),
        second_result<int>([=](int *q) { *q = 0, std::remquo(+a, +b, q), *q %= 8; }));
}
