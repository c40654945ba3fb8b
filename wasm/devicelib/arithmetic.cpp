// WebAssembly has no instruction for fma, fmin or fmax, and calls these for LLVM's intrinsics: they must not use them.
#include "fused_multiply_add.hpp"

namespace devicelib {

template <typename F> SYCLPAD_OUTLINE F fma(F a, F b, F c) { return fused_multiply_add(a, b, c); }

template <typename F> F fmin(F x, F y) { return is_nan(x) || (!is_nan(y) && rank_of(y) < rank_of(x)) ? y : x; }
template <typename F> F fmax(F x, F y) { return is_nan(x) || (!is_nan(y) && rank_of(y) > rank_of(x)) ? y : x; }

template <typename F> SYCLPAD_OUTLINE F fdim(F x, F y) {
  if (is_nan(x) || is_nan(y))
    return not_a_number<F>();
  return rank_of(x) > rank_of(y) ? rounded(extend(x) - extend(y)) : 0;
}

} // namespace devicelib

SYCLPAD_EXPORT_BINARY(fmin)
SYCLPAD_EXPORT_BINARY(fmax)
SYCLPAD_EXPORT_BINARY(fdim)

#define SYCLPAD_EXPORT_ARITHMETIC(F, f)                                                                                \
  extern "C" F fma##f(F a, F b, F c) { return devicelib::fma(a, b, c); }                                               \
  extern "C" F sqrt##f(F x) { return __builtin_sqrt##f(x); }                                                           \
  extern "C" F fabs##f(F x) { return __builtin_fabs##f(x); }                                                           \
  extern "C" F copysign##f(F x, F y) { return __builtin_copysign##f(x, y); }                                           \
  extern "C" F nextafter##f(F x, F y) { return devicelib::next_towards(x, y); }                                        \
  SYCLPAD_EXPORT_INLINE F nan##f(const char *) { return devicelib::not_a_number<F>(); }

SYCLPAD_EXPORT_ARITHMETIC(float, f)
SYCLPAD_EXPORT_ARITHMETIC(double, )
