// The upper half of a float. Arithmetic is done in float, and rounded to the nearest even.
#pragma once

#include <sycl/detail/float_format.hpp>

#include <type_traits>

namespace sycl::ext::oneapi {

class bfloat16 {
  template <typename T> using if_number = std::enable_if_t<std::is_convertible_v<T, float>, bfloat16>;
  template <typename T> using if_other = std::enable_if_t<!std::is_same_v<T, bfloat16>, if_number<T>>;

public:
  bfloat16() = default;
  constexpr bfloat16(float value) : bits_(rounded(value)) {}
  template <typename T, typename = std::enable_if_t<std::is_same_v<T, half>>>
  constexpr bfloat16(T value) : bfloat16(float(value)) {}

  // Comparisons and output are the built-in ones, through this.
  constexpr operator float() const { return sycl::detail::from_bits<float>(uint32_t(bits_) << 16); }

  // Unlike half, it does not yield to a wider operand.
#define SYCLPAD_BFLOAT16_OPERATOR(op)                                                                                  \
  template <typename T> friend constexpr if_number<T> operator op(bfloat16 a, T b) { return float(a) op float(b); }    \
  template <typename T> friend constexpr if_other<T> operator op(T a, bfloat16 b) { return float(a) op float(b); }     \
  template <typename T> constexpr if_number<T> &operator op## = (T other) { return *this = *this op other; }
  SYCLPAD_BFLOAT16_OPERATOR(+)
  SYCLPAD_BFLOAT16_OPERATOR(-)
  SYCLPAD_BFLOAT16_OPERATOR(*)
  SYCLPAD_BFLOAT16_OPERATOR(/)
#undef SYCLPAD_BFLOAT16_OPERATOR

  constexpr bfloat16 operator-() const { return -float(*this); }
  constexpr bfloat16 &operator++() { return *this += 1; }
  constexpr bfloat16 &operator--() { return *this -= 1; }
  constexpr bfloat16 operator++(int) {
    const bfloat16 before = *this;
    ++*this;
    return before;
  }
  constexpr bfloat16 operator--(int) {
    const bfloat16 before = *this;
    --*this;
    return before;
  }

private:
  static constexpr uint16_t rounded(float value) {
    const uint32_t bits = sycl::detail::bits_of(value);
    if (sycl::detail::is_nan(value))
      return (bits | sycl::detail::float_format<float>::quiet_nan) >> 16;
    return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

  uint16_t bits_;
};

} // namespace sycl::ext::oneapi
