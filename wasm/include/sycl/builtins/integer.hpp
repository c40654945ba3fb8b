// The integer built-ins. min, max and clamp are in common.hpp.
#pragma once

#include <sycl/detail/builtin.hpp>
#include <sycl/detail/wide_product.hpp>

#include <limits>

namespace sycl {
namespace detail::scalar {

template <typename T> inline constexpr int width_v = 8 * sizeof(T);
template <typename T> using unsigned_t = std::make_unsigned_t<T>;

template <typename T> T saturated(bool is_low) {
  return is_low ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

template <typename T> double_word<T> full_product(T x, T y) {
  if constexpr (width_v<T> < 64) {
    using wide = std::conditional_t<width_v<T> == 32, std::uint64_t, std::uint32_t>;
    const wide product = wide(x) * wide(y);
    return {T(product >> width_v<T>), T(product)};
  } else {
    const auto [high, low] = wide_product(std::uint64_t(x), std::uint64_t(y));
    return {T(high - (x < 0 ? y : 0) - (y < 0 ? x : 0)), T(low)};
  }
}

template <typename T> T abs_diff(T x, T y) { return x < y ? unsigned_t<T>(y) - x : unsigned_t<T>(x) - y; }
// Older releases of DPC++ take floating-point numbers too.
template <typename T> T abs(T x) {
  if constexpr (is_float_v<T>)
    return with_sign<T>(magnitude_bits(x), false);
  else
    return abs_diff(x, T(0));
}
template <typename T> T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
template <typename T> T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }
template <typename T> T clz(T x) { return __builtin_clzg(unsigned_t<T>(x), width_v<T>); }
template <typename T> T ctz(T x) { return __builtin_ctzg(unsigned_t<T>(x), width_v<T>); }
template <typename T> T popcount(T x) { return __builtin_popcountg(unsigned_t<T>(x)); }
template <typename T> T mul_hi(T x, T y) { return full_product(x, y).high; }
template <typename T> T mad_hi(T a, T b, T c) { return unsigned_t<T>(mul_hi(a, b)) + c; }
template <typename T> T mul24(T x, T y) { return std::uint32_t(x) * y; }
template <typename T> T mad24(T x, T y, T z) { return std::uint32_t(x) * y + z; }

template <typename T> T add_sat(T x, T y) {
  const T sum = unsigned_t<T>(x) + y;
  return (sum < x) == (y < 0) ? sum : saturated<T>(y < 0);
}

template <typename T> T sub_sat(T x, T y) {
  const T difference = unsigned_t<T>(x) - y;
  return (difference > x) == (y < 0) ? difference : saturated<T>(y > 0);
}

template <typename T> T mad_sat(T a, T b, T c) {
  const double_word<T> product = full_product(a, b);
  const T low = unsigned_t<T>(product.low) + c;
  const T high = product.high + (unsigned_t<T>(low) < unsigned_t<T>(c)) - (c < 0);
  return high == (low < 0 ? T(-1) : T(0)) ? low : saturated<T>(high < 0);
}

template <typename T> T rotate(T value, T count) {
  constexpr unsigned mask = width_v<T> - 1;
  const unsigned_t<T> bits = value;
  return bits << (unsigned(count) & mask) | bits >> (-unsigned(count) & mask);
}

template <typename High> auto upsample(High high, unsigned_t<High> low) {
  using bits = unsigned_t<signed_of_size_t<2 * sizeof(High)>>;
  using result = std::conditional_t<std::is_signed_v<High>, std::make_signed_t<bits>, bits>;
  return result(bits(unsigned_t<High>(high)) << width_v<High> | low);
}

} // namespace detail::scalar

SYCLPAD_BUILTIN(abs, number_family, 1)
SYCLPAD_BUILTIN(clz, integer_family, 1)
SYCLPAD_BUILTIN(ctz, integer_family, 1)
SYCLPAD_BUILTIN(popcount, integer_family, 1)
SYCLPAD_BUILTIN(abs_diff, integer_family, 2)
SYCLPAD_BUILTIN(add_sat, integer_family, 2)
SYCLPAD_BUILTIN(hadd, integer_family, 2)
SYCLPAD_BUILTIN(mul24, integer_family, 2)
SYCLPAD_BUILTIN(mul_hi, integer_family, 2)
SYCLPAD_BUILTIN(rhadd, integer_family, 2)
SYCLPAD_BUILTIN(rotate, integer_family, 2)
SYCLPAD_BUILTIN(sub_sat, integer_family, 2)
SYCLPAD_BUILTIN(mad24, integer_family, 3)
SYCLPAD_BUILTIN(mad_hi, integer_family, 3)
SYCLPAD_BUILTIN(mad_sat, integer_family, 3)

template <
    typename High, typename Low, typename V = detail::operand_t<detail::integer_family, detail::no_scalars, High>,
    typename T = detail::element_t<V>, typename U = std::make_unsigned_t<T>,
    typename = std::enable_if_t<sizeof(T) <= 4 && std::is_same_v<detail::owner_t<Low>, detail::with_element_t<V, U>>>>
auto upsample(High high, Low low) {
  using namespace detail;
  return map_lanes<V>([&](std::size_t i) { return scalar::upsample(lane<T>(high, i), lane<U>(low, i)); });
}

} // namespace sycl
