// The short names of scalar, vec and marray types, with those of SYCL 1.2.1 and of OpenCL.
#pragma once

#include <sycl/half.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

#include <cstdint>

namespace sycl {

using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

#define SYCLPAD_SIZES(name, container, element)                                                                        \
  using name##2 = container<element, 2>;                                                                               \
  using name##3 = container<element, 3>;                                                                               \
  using name##4 = container<element, 4>;                                                                               \
  using name##8 = container<element, 8>;                                                                               \
  using name##16 = container<element, 16>;

#define SYCLPAD_ALIASES(name, element)                                                                                 \
  namespace opencl {                                                                                                   \
  using cl_##name = element;                                                                                           \
  }                                                                                                                    \
  using opencl::cl_##name;                                                                                             \
  SYCLPAD_SIZES(name, vec, element)                                                                                    \
  SYCLPAD_SIZES(cl_##name, vec, element)                                                                               \
  SYCLPAD_SIZES(m##name, marray, element)

SYCLPAD_ALIASES(char, std::int8_t)
SYCLPAD_ALIASES(uchar, std::uint8_t)
SYCLPAD_ALIASES(short, std::int16_t)
SYCLPAD_ALIASES(ushort, std::uint16_t)
SYCLPAD_ALIASES(int, std::int32_t)
SYCLPAD_ALIASES(uint, std::uint32_t)
SYCLPAD_ALIASES(long, std::int64_t)
SYCLPAD_ALIASES(ulong, std::uint64_t)
SYCLPAD_ALIASES(half, half)
SYCLPAD_ALIASES(float, float)
SYCLPAD_ALIASES(double, double)
SYCLPAD_SIZES(schar, vec, schar)
SYCLPAD_SIZES(longlong, vec, longlong)
SYCLPAD_SIZES(ulonglong, vec, ulonglong)
SYCLPAD_SIZES(mbool, marray, bool)

#undef SYCLPAD_ALIASES
#undef SYCLPAD_SIZES

namespace opencl {
using cl_bool = bool;
}
using opencl::cl_bool;

} // namespace sycl
