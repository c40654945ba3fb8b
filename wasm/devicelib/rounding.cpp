#include "rounding.hpp"

namespace devicelib {

template <typename F> F round(F x) { return nearest_whole(x, true); }

} // namespace devicelib

SYCLPAD_EXPORT_UNARY(round)

// The built-ins are the back ends' own operations.
#define SYCLPAD_EXPORT_ROUNDING(F, f)                                                                                  \
  extern "C" F ceil##f(F x) { return __builtin_ceil##f(x); }                                                           \
  extern "C" F floor##f(F x) { return __builtin_floor##f(x); }                                                         \
  extern "C" F trunc##f(F x) { return __builtin_trunc##f(x); }                                                         \
  extern "C" F rint##f(F x) { return __builtin_rint##f(x); }                                                           \
  extern "C" F nearbyint##f(F x) { return __builtin_rint##f(x); }                                                      \
  extern "C" F roundeven##f(F x) { return __builtin_rint##f(x); }                                                      \
  extern "C" long lrint##f(F x) { return __builtin_rint##f(x); }                                                       \
  extern "C" long long llrint##f(F x) { return __builtin_rint##f(x); }                                                 \
  extern "C" long lround##f(F x) { return devicelib::round(x); }                                                       \
  extern "C" long long llround##f(F x) { return devicelib::round(x); }                                                 \
  SYCLPAD_EXPORT_INLINE F modf##f(F x, F *whole) { return devicelib::split_fraction(x, *whole); }

SYCLPAD_EXPORT_ROUNDING(float, f)
SYCLPAD_EXPORT_ROUNDING(double, )
