// The rules of the device library. They come from WGSL, whose functions cannot pass pointers or structs here, whose
// float division is inexact, and whose compilers may flush denormals, reassociate, and assume that values are finite.
//
// - A function that takes or returns anything but scalars is SYCLPAD_INLINE. A large one is SYCLPAD_OUTLINE.
// - Special values are told apart by their bits, and a float function never uses double.
#pragma once

#include <sycl/detail/float_parts.hpp>

#define SYCLPAD_INLINE [[gnu::always_inline]] inline
#define SYCLPAD_OUTLINE [[gnu::noinline]]

#define SYCLPAD_EXPORT_INLINE extern "C" [[gnu::always_inline]]

// These give a template in `devicelib` its two C names.
#define SYCLPAD_EXPORT_UNARY(name)                                                                                     \
  extern "C" float name##f(float x) { return devicelib::name(x); }                                                     \
  extern "C" double name(double x) { return devicelib::name(x); }
#define SYCLPAD_EXPORT_BINARY(name)                                                                                    \
  extern "C" float name##f(float x, float y) { return devicelib::name(x, y); }                                         \
  extern "C" double name(double x, double y) { return devicelib::name(x, y); }

namespace devicelib {

using namespace sycl::detail;

template <typename F> constexpr F not_a_number() { return from_bits<F>(float_format<F>::quiet_nan); }
template <typename F> constexpr F infinity(bool negative) { return with_sign<F>(float_format<F>::infinity, negative); }
template <typename F> constexpr F zero(bool negative) { return with_sign<F>(0, negative); }
template <typename F> constexpr F absolute(F x) { return from_bits<F>(magnitude_bits(x)); }
template <typename F> constexpr bool is_below_zero(F x) { return bits_of(x) > float_format<F>::sign; }

// These are false of a NaN.
template <typename F> constexpr bool is_smaller(F x, F limit) { return magnitude_bits(x) < bits_of(limit); }
template <typename F> constexpr bool is_below_one(F x) { return magnitude_bits(x) < float_format<F>::one; }
template <typename F> constexpr bool is_within_one(F x) { return magnitude_bits(x) <= float_format<F>::one; }

template <typename F, typename T> constexpr T by_precision(T for_float, T for_double) {
  return sizeof(F) == sizeof(float) ? for_float : for_double;
}

} // namespace devicelib
