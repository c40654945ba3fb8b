#pragma once

#include <version>

#if __cpp_lib_bit_cast
#include <bit>
#endif

namespace sycl {

#if __cpp_lib_bit_cast
// The same function, so that a program may use both namespaces.
using std::bit_cast;
#else
template <typename To, typename From> constexpr To bit_cast(const From &from) noexcept {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs two types of the same size");
  return __builtin_bit_cast(To, from);
}
#endif

} // namespace sycl
