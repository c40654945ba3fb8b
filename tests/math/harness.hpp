// Runs a function in a kernel over edge values and random ones, and prints its worst error against the host's answer.
#pragma once

#include <sycl/sycl.hpp>

#include <cstdio>
#include <random>

#ifndef SAMPLES
#define SAMPLES 4096
#endif

template <typename F> class Harness {
public:
  using limits = std::numeric_limits<F>;

  Harness() {
    const F edges[] = {0,
                       limits::denorm_min(),
                       limits::min(),
                       0.25,
                       0.5,
                       F(1 - limits::epsilon() / 2),
                       1,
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
    for (; count < SAMPLES; ++count) {
      const F x = sample(), y = count % 16 == 0 ? F(-x * (1 + fraction() / 1024)) : sample();
      cases_[count] = {x, y, count % 2 ? sample() : F(-x * y)};
    }
  }

  ~Harness() { sycl::free(cases_, queue_); }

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

  void report(const char *name, double bound, long double (*reference)(F, F, F)) const {
    double worst = -1;
    Case at{};
    for (int i = 0; i < SAMPLES; ++i) {
      const Case c = cases_[i];
      const double error = ulps(c.result, reference(c.x, c.y, c.z));
      if (error > worst)
        worst = error, at = c;
    }
    std::printf("%s %g %.3f (%a, %a, %a) -> %a\n", name, bound, std::min(worst, 1e30), double(at.x), double(at.y),
                double(at.z), double(at.result));
  }

  static double ulps(F result, long double exact) {
    const long double value = result;
    if (std::isnan(exact) || std::isnan(value))
      return std::isnan(exact) == std::isnan(value) ? 0 : INFINITY;
    if (std::isinf(value) || std::isinf(exact))
      return F(double(exact)) == result ? 0 : INFINITY;
    if (std::signbit(value) != std::signbit(exact))
      return INFINITY;
    const int exponent = std::max(exact == 0 ? limits::min_exponent - 1 : std::ilogb(exact), limits::min_exponent - 1);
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
      [](F a, F b, F c) -> long double {                                                                               \
        [[maybe_unused]] const long double x = a, y = b, z = c;                                                        \
        return reference;                                                                                              \
      })
#define CHECK_UNARY(name, bound) CHECK(#name, bound, sycl::name(x), std::name(x))
#define CHECK_BINARY(name, bound) CHECK(#name, bound, sycl::name(x, y), std::name(x, y))
