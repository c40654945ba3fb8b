// What id and range share: one number for each dimension, and operators that work on each of them.
#pragma once

#include <cstddef>
#include <type_traits>

namespace sycl {
template <int Dimensions> class id;
}

namespace sycl::detail {

// Whether converting a T to the 32 bits of size_t can lose part of its value.
template <typename T>
inline constexpr bool exceeds_size_t =
    std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) > sizeof(std::size_t));

template <typename T> inline constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T> using if_number = std::enable_if_t<is_number<T>, int>;

// The type that an id or item converts to. It cannot be a template's, since built-in operators would not find that.
struct only_one_dimension_converts_to_a_number {};
template <int Dimensions>
using index_number = std::conditional_t<Dimensions == 1, std::size_t, only_one_dimension_converts_to_a_number>;

#define SYCLPAD_INDEX_OPERATOR(OP)                                                                                     \
  friend constexpr Derived operator OP(const Derived &lhs, const Derived &rhs) noexcept {                              \
    Derived result;                                                                                                    \
    for (int d = 0; d < Dimensions; ++d)                                                                               \
      result.values_[d] = lhs.values_[d] OP rhs.values_[d];                                                            \
    return result;                                                                                                     \
  }                                                                                                                    \
  template <typename T, if_number<T> = 0> friend constexpr auto operator OP(const Derived &lhs, T rhs) {               \
    if constexpr (acts_as_number_with<T>)                                                                              \
      return lhs.values_[0] OP rhs;                                                                                    \
    else                                                                                                               \
      return from_each([&](int d) { return lhs[d] OP rhs; });                                                          \
  }                                                                                                                    \
  template <typename T, if_number<T> = 0> friend constexpr auto operator OP(T lhs, const Derived &rhs) {               \
    if constexpr (acts_as_number_with<T>)                                                                              \
      return lhs OP rhs.values_[0];                                                                                    \
    else                                                                                                               \
      return from_each([&](int d) { return lhs OP rhs[d]; });                                                          \
  }

#define SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(OP)                                                                      \
  SYCLPAD_INDEX_OPERATOR(OP)                                                                                           \
  friend constexpr Derived &operator OP## = (Derived & lhs, const Derived &rhs) noexcept { return lhs = lhs OP rhs; }  \
  template <typename T, if_number<T> = 0> friend constexpr Derived &operator OP## = (Derived & lhs, T rhs) {           \
    return lhs = lhs OP rhs;                                                                                           \
  }

template <typename Derived, int Dimensions> class index_array {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "a SYCL id or range has 1, 2 or 3 dimensions");

  // `i * 0x9e3779b97f4a7c15` keeps its 64 bits, as it does where size_t has as many.
  template <typename T> static constexpr bool acts_as_number_with = std::is_same_v<Derived, id<1>> && exceeds_size_t<T>;

  template <typename T> using if_comparable = std::enable_if_t<Dimensions == 1 && is_number<T>, int>;

  // Through the constructor, so that a range checks a result of 64 bits.
  template <typename Element> static constexpr Derived from_each(const Element &element) {
    if constexpr (Dimensions == 1)
      return Derived(element(0));
    else if constexpr (Dimensions == 2)
      return Derived(element(0), element(1));
    else
      return Derived(element(0), element(1), element(2));
  }

public:
  static constexpr int dimensions = Dimensions;

  constexpr std::size_t get(int dimension) const noexcept { return values_[dimension]; }
  constexpr std::size_t &operator[](int dimension) noexcept { return values_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return values_[dimension]; }

  friend constexpr bool operator==(const Derived &lhs, const Derived &rhs) noexcept {
    bool equal = true;
    for (int d = 0; d < Dimensions; ++d)
      equal &= lhs.values_[d] == rhs.values_[d];
    return equal;
  }
  friend constexpr bool operator!=(const Derived &lhs, const Derived &rhs) noexcept { return !(lhs == rhs); }

  // Without these, `i == 0` could as well convert either side.
  template <typename T, if_comparable<T> = 0> friend constexpr bool operator==(const Derived &lhs, T rhs) noexcept {
    return lhs[0] == rhs;
  }
  template <typename T, if_comparable<T> = 0> friend constexpr bool operator==(T lhs, const Derived &rhs) noexcept {
    return lhs == rhs[0];
  }
  template <typename T, if_comparable<T> = 0> friend constexpr bool operator!=(const Derived &lhs, T rhs) noexcept {
    return lhs[0] != rhs;
  }
  template <typename T, if_comparable<T> = 0> friend constexpr bool operator!=(T lhs, const Derived &rhs) noexcept {
    return lhs != rhs[0];
  }

  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(+)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(-)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(*)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(/)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(%)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(<<)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(>>)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(&)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(|)
  SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT(^)
  SYCLPAD_INDEX_OPERATOR(&&)
  SYCLPAD_INDEX_OPERATOR(||)
  SYCLPAD_INDEX_OPERATOR(<)
  SYCLPAD_INDEX_OPERATOR(>)
  SYCLPAD_INDEX_OPERATOR(<=)
  SYCLPAD_INDEX_OPERATOR(>=)

  friend constexpr Derived operator+(const Derived &value) noexcept { return value; }
  friend constexpr Derived operator-(const Derived &value) noexcept { return Derived() - value; }
  friend constexpr Derived &operator++(Derived &value) noexcept { return value += 1; }
  friend constexpr Derived &operator--(Derived &value) noexcept { return value -= 1; }
  friend constexpr Derived operator++(Derived &value, int) noexcept { return ++value - 1; }
  friend constexpr Derived operator--(Derived &value, int) noexcept { return --value + 1; }

protected:
  template <typename... Sizes> constexpr explicit index_array(Sizes... sizes) noexcept : values_{sizes...} {}

  std::size_t values_[Dimensions];
};

#undef SYCLPAD_INDEX_OPERATOR_AND_ASSIGNMENT
#undef SYCLPAD_INDEX_OPERATOR

} // namespace sycl::detail
