// IEEE 754 binary16. Arithmetic is done in float, which has enough digits that rounding twice does no harm.
#pragma once

#include <sycl/detail/float_format.hpp>

#include <functional>
#include <istream>
#include <limits>
#include <ostream>
#include <type_traits>

namespace sycl {
namespace detail {

template <typename T>
inline constexpr bool is_float_v = std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, half>;

template <typename F> constexpr uint16_t round_to_half(F x) {
  using from = float_format<F>;
  using to = float_format<half>;
  using word = word_t<F>;
  constexpr int min_exponent = 1 - to::bias;

  const uint16_t sign = is_negative(x) ? to::sign : 0;
  const int exponent = int(magnitude_bits(x) >> from::fraction_bits) - from::bias;
  if (exponent > to::bias)
    return sign | (is_nan(x) ? to::quiet_nan : to::infinity);
  if (exponent < min_exponent - to::fraction_bits - 1)
    return sign;

  const int kept_exponent = exponent < min_exponent ? min_exponent : exponent;
  const int dropped = from::fraction_bits - to::fraction_bits + kept_exponent - exponent;
  const word significand = (bits_of(x) & (from::min_normal - 1)) | from::min_normal;
  const word rounded = (significand + (word(1) << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
  // The leading bit, and any carry from rounding, add to the exponent field.
  return sign | (((kept_exponent - min_exponent) << to::fraction_bits) + unsigned(rounded));
}

constexpr float widen_half(uint16_t bits) {
  using from = float_format<half>;
  using to = float_format<float>;
  const uint32_t magnitude = bits & (from::sign - 1);
  const uint32_t aligned = magnitude << (to::fraction_bits - from::fraction_bits);
  const uint32_t widened = magnitude >= from::infinity     ? aligned | to::infinity
                           : magnitude >= from::min_normal ? aligned + ((to::bias - from::bias) << to::fraction_bits)
                                                           : bits_of(float(magnitude) * 0x1p-24f);
  return with_sign<float>(widened, bits >= from::sign);
}

// What half and `T` combine to: an integer takes on half, as it does any other floating-point type.
template <typename T>
using half_with_t = std::enable_if_t<std::is_arithmetic_v<T>, std::conditional_t<std::is_integral_v<T>, half, T>>;

} // namespace detail

class half {
public:
  half() = default;
  constexpr half(float value) : bits_(detail::round_to_half(value)) {}
  template <typename T, std::enable_if_t<std::is_same_v<T, double>, int> = 0>
  constexpr half(T value) : bits_(detail::round_to_half(value)) {}

  // Comparisons are the built-in ones, through this.
  constexpr operator float() const { return detail::widen_half(bits_); }

#define SYCLPAD_HALF_OPERATOR(op)                                                                                      \
  friend constexpr half operator op(half a, half b) { return float(a) op float(b); }                                   \
  template <typename T, typename R = detail::half_with_t<T>> friend constexpr R operator op(half a, T b) {             \
    return R(a) op R(b);                                                                                               \
  }                                                                                                                    \
  template <typename T, typename R = detail::half_with_t<T>> friend constexpr R operator op(T a, half b) {             \
    return R(a) op R(b);                                                                                               \
  }                                                                                                                    \
  constexpr half &operator op## = (half other) { return *this = *this op other; }
  SYCLPAD_HALF_OPERATOR(+)
  SYCLPAD_HALF_OPERATOR(-)
  SYCLPAD_HALF_OPERATOR(*)
  SYCLPAD_HALF_OPERATOR(/)
#undef SYCLPAD_HALF_OPERATOR

  constexpr half operator-() const {
    half negated = *this;
    negated.bits_ ^= detail::float_format<half>::sign;
    return negated;
  }
  constexpr half &operator++() { return *this += 1.0f; }
  constexpr half &operator--() { return *this -= 1.0f; }
  constexpr half operator++(int) {
    const half before = *this;
    ++*this;
    return before;
  }
  constexpr half operator--(int) {
    const half before = *this;
    --*this;
    return before;
  }

  friend std::ostream &operator<<(std::ostream &out, half value) { return out << float(value); }
  friend std::istream &operator>>(std::istream &in, half &value) {
    double read = value;
    in >> read;
    value = read;
    return in;
  }

private:
  uint16_t bits_;
};

} // namespace sycl

template <> struct std::hash<sycl::half> {
  std::size_t operator()(sycl::half value) const noexcept { return sycl::detail::rank_of(value); }
};

template <> class std::numeric_limits<sycl::half> : public std::numeric_limits<float> {
  using format = sycl::detail::float_format<sycl::half>;

public:
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;

  static constexpr sycl::half min() noexcept { return 0x1p-14f; }
  static constexpr sycl::half max() noexcept { return 65504.0f; }
  static constexpr sycl::half lowest() noexcept { return -65504.0f; }
  static constexpr sycl::half epsilon() noexcept { return 0x1p-10f; }
  static constexpr sycl::half round_error() noexcept { return 0.5f; }
  static constexpr sycl::half denorm_min() noexcept { return 0x1p-24f; }
  static constexpr sycl::half infinity() noexcept { return sycl::detail::from_bits<sycl::half>(format::infinity); }
  static constexpr sycl::half quiet_NaN() noexcept { return sycl::detail::from_bits<sycl::half>(format::quiet_nan); }
  static constexpr sycl::half signaling_NaN() noexcept {
    return sycl::detail::from_bits<sycl::half>(format::infinity | format::min_normal >> 2);
  }
};
