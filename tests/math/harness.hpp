// Runs a function in a kernel over edge values and random ones, and prints its worst error against the host's answer.
#pragma once

#include <sycl/sycl.hpp>

#include <cstdio>
#include <random>
#include <vector>

#ifndef SAMPLES
#define SAMPLES 4096
#endif

// What a function should give.
struct Expected {
  long double value;
  // If set, the error is in ulps of this, and a zero may have either sign.
  long double magnitude = NAN;
  // A device without denormals may do as it likes where there is one.
  bool uses_hardware = false;
  bool is_defined = true;

  Expected(long double value, long double magnitude = NAN) : value(value), magnitude(std::fabs(magnitude)) {}
};

inline Expected by_hardware(Expected expected) { return expected.uses_hardware = true, expected; }
inline Expected only_if(bool is_defined, Expected expected) { return expected.is_defined = is_defined, expected; }
inline Expected either_zero(long double value) { return {value, value}; }

template <typename F> class Harness {
public:
  using limits = std::numeric_limits<F>;

  Harness() {
    const F edges[] = {0,
                       limits::denorm_min(),
                       F(limits::min() - limits::denorm_min()),
                       limits::min(),
                       0.25,
                       0.5,
                       F(1 - limits::epsilon() / 2),
                       1,
                       F(1 + limits::epsilon()),
                       1.5,
                       2,
                       2.5,
                       3,
                       10,
                       F(1 / limits::epsilon() + 1),
                       limits::max(),
                       limits::infinity(),
                       limits::quiet_NaN()};
    int count = 0;
    for (F x : edges)
      for (F y : edges)
        for (int signs = 0; signs < 4; ++signs, ++count)
          cases_[count] = {signs & 1 ? -x : x, signs & 2 ? -y : y, edges[random_() % std::size(edges)]};
    for (F threshold : thresholds())
      for (F x : {sycl::nextafter(threshold, F(0)), threshold, sycl::nextafter(threshold, limits::infinity())})
        for (F sign : {1, -1})
          cases_[count++] = {sign * x, sample(), sample()};
    for (; count < SAMPLES; ++count) {
      const F x = sample(), y = count % 16 == 0 ? F(-x * (1 + fraction() / 1024)) : sample();
      cases_[count] = {x, y, count % 2 ? sample() : F(-x * y)};
    }
  }

  ~Harness() { sycl::free(cases_, queue_); }

  // Of a device that may not round division and roots correctly, this is the bound.
  double unless_correctly_rounded(double bound) const {
    return claims(sycl::info::fp_config::correctly_rounded_divide_sqrt) ? 0.5 : bound;
  }

  // Prints the name, the bound and the worst error in ulps, and the case that gave it. A wrong NaN, infinity or sign of
  // zero is an infinite error.
  template <typename Kernel, typename Reference>
  void check(const char *name, double bound, Kernel kernel, Reference reference) {
    Case *cases = cases_;
    queue_
        .parallel_for(sycl::range<1>(SAMPLES),
                      [=](sycl::id<1> i) { cases[i].result = kernel(cases[i].x, cases[i].y, cases[i].z); })
        .wait();
    report(name, bound, reference);
  }

private:
  struct Case {
    F x, y, z, result;
  };

  // Where results overflow or vanish, arguments stop having a fraction, or a function has a zero or a pole.
  static std::vector<F> thresholds() {
    const double whole = 1 / double(limits::epsilon());
    std::vector<F> all;
    for (double x : {M_PI_4, M_PI_2, M_PI, 2 * M_PI, M_E, M_SQRT2, whole / 2, whole, 2 * whole, 0x1p31, 35.04, 171.624})
      all.push_back(x);
    for (double x : {double(limits::max()), double(limits::min()), double(limits::denorm_min())})
      for (double image : {std::log(x), std::log(x) + M_LN2, std::log2(x), std::log10(x), std::sqrt(x), 1 / x})
        all.push_back(image);
    return all;
  }

  // half is computed in float, where it has no denormals.
  bool claims(sycl::info::fp_config feature) const {
    const sycl::device device = queue_.get_device();
    const auto all = sizeof(F) == 4 ? device.get_info<sycl::info::device::single_fp_config>()
                                    : device.get_info<sycl::info::device::double_fp_config>();
    return std::count(all.begin(), all.end(), feature);
  }

  static bool is_denormal(long double x) { return x != 0 && std::fabs(x) < double(limits::min()); }

  void report(const char *name, double bound, Expected (*reference)(F, F, F)) const {
    const bool flushes = !claims(sycl::info::fp_config::denorm);
    double worst = -1;
    Case at{};
    for (int i = 0; i < SAMPLES; ++i) {
      const Case c = cases_[i];
      const Expected expected = reference(c.x, c.y, c.z);
      const bool has_denormal = is_denormal(c.x) || is_denormal(c.y) || is_denormal(c.z) || is_denormal(expected.value);
      if (!expected.is_defined || (expected.uses_hardware && flushes && has_denormal))
        continue;
      const double error = ulps(c.result, expected);
      if (error > worst)
        worst = error, at = c;
    }
    std::printf("%s %g %.3f (%a, %a, %a) -> %a\n", name, bound, std::min(worst, 1e30), double(at.x), double(at.y),
                double(at.z), double(at.result));
  }

  static double ulps(F result, const Expected &expected) {
    const long double value = result, exact = expected.value;
    const long double scale = std::isnan(expected.magnitude) ? exact : expected.magnitude;
    if (std::isnan(exact) || std::isnan(value))
      return std::isnan(exact) == std::isnan(value) ? 0 : INFINITY;
    if (std::isinf(value) || std::isinf(exact))
      return F(double(exact)) == result ? 0 : INFINITY;
    if (std::isnan(expected.magnitude) && std::signbit(value) != std::signbit(exact))
      return INFINITY;
    const int exponent = std::max(scale == 0 ? limits::min_exponent - 1 : std::ilogb(scale), limits::min_exponent - 1);
    return std::ldexp(std::fabs(value - exact), limits::digits - 1 - exponent);
  }

  double fraction() { return std::ldexp(double(int64_t(random_())), -63); }

  F sample() {
    switch (random_() % 8) {
    case 0:
    case 1:
      return std::ldexp(fraction(), int(random_() % (2 * limits::max_exponent + limits::digits)) -
                                        limits::max_exponent - limits::digits);
    case 2:
      return fraction();
    case 3:
      return fraction() * 8;
    case 4:
      return fraction() * limits::max_exponent;
    case 5:
      return int(random_() % 61) - 30;
    case 6:
      return int(random_() % 9) - 4 + std::ldexp(fraction(), -int(random_() % limits::digits));
    default:
      return (random_() % 8000) * M_PI_2;
    }
  }

  sycl::queue queue_;
  std::mt19937_64 random_;
  Case *cases_ = sycl::malloc_shared<Case>(SAMPLES, queue_);
};

// Both expressions may use x, y and z. In the reference they are long doubles.
#define CHECK(name, bound, kernel, reference)                                                                          \
  harness.check(                                                                                                       \
      name, bound, []([[maybe_unused]] F x, [[maybe_unused]] F y, [[maybe_unused]] F z) -> F { return kernel; },       \
      [](F a, F b, F c) -> Expected {                                                                                  \
        [[maybe_unused]] const long double x = a, y = b, z = c;                                                        \
        return reference;                                                                                              \
      })
#define CHECK_UNARY(name, bound) CHECK(#name, bound, sycl::name(x), std::name(x))
#define CHECK_BINARY(name, bound) CHECK(#name, bound, sycl::name(x, y), std::name(x, y))
