// The integer functions of <cstdlib>.
#include "common.hpp"

#define SYCLPAD_EXPORT_INTEGER(T, prefix)                                                                              \
  struct prefix##division {                                                                                            \
    T quotient, remainder;                                                                                             \
  };                                                                                                                   \
  SYCLPAD_EXPORT_INLINE prefix##division prefix##div(T x, T y) { return {x / y, x % y}; }                              \
  extern "C" T prefix##abs(T x) { return x < 0 ? -x : x; }

SYCLPAD_EXPORT_INTEGER(int, )
SYCLPAD_EXPORT_INTEGER(long, l)
SYCLPAD_EXPORT_INTEGER(long long, ll)
