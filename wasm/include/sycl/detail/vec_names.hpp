// The members of a vector that name its elements: x(), s0(), wzyx(), rgba() and so on. The simple swizzles do not wait
// for SYCL_SIMPLE_SWIZZLES, so that one precompiled header serves every program.
#pragma once

namespace sycl::detail {

// An index for a lane that may hold anything. It reads as the swizzle's first lane, and a write to it is lost.
inline constexpr int undefined_lane = -1;

#define SYCLPAD_ELEMENT(name, index)                                                                                   \
  constexpr decltype(auto) name() { return static_cast<Self &>(*this)[index]; }                                        \
  constexpr decltype(auto) name() const { return static_cast<const Self &>(*this)[index]; }

#define SYCLPAD_SWIZZLE(name, ...)                                                                                     \
  constexpr auto name() { return static_cast<Self &>(*this).template swizzle<__VA_ARGS__>(); }                         \
  constexpr auto name() const { return static_cast<const Self &>(*this).template swizzle<__VA_ARGS__>(); }

// Each level adds one of the letters a, b, c and d to a name. `if_c` and `if_d` keep or drop what uses the last two.
#define SYCLPAD_KEEP(...) __VA_ARGS__
#define SYCLPAD_DROP(...)
// clang-format off
#define SYCLPAD_FOURTH_LETTER(name, a, b, c, d, if_c, if_d, ...) \
  SYCLPAD_SWIZZLE(name, __VA_ARGS__) \
  SYCLPAD_SWIZZLE(name##a, __VA_ARGS__, 0) \
  SYCLPAD_SWIZZLE(name##b, __VA_ARGS__, 1) \
  if_c(SYCLPAD_SWIZZLE(name##c, __VA_ARGS__, 2)) \
  if_d(SYCLPAD_SWIZZLE(name##d, __VA_ARGS__, 3))
#define SYCLPAD_THIRD_LETTER(name, a, b, c, d, if_c, if_d, ...) \
  SYCLPAD_SWIZZLE(name, __VA_ARGS__) \
  SYCLPAD_FOURTH_LETTER(name##a, a, b, c, d, if_c, if_d, __VA_ARGS__, 0) \
  SYCLPAD_FOURTH_LETTER(name##b, a, b, c, d, if_c, if_d, __VA_ARGS__, 1) \
  if_c(SYCLPAD_FOURTH_LETTER(name##c, a, b, c, d, if_c, if_d, __VA_ARGS__, 2)) \
  if_d(SYCLPAD_FOURTH_LETTER(name##d, a, b, c, d, if_c, if_d, __VA_ARGS__, 3))
#define SYCLPAD_SECOND_LETTER(name, a, b, c, d, if_c, if_d, index) \
  SYCLPAD_ELEMENT(name, index) \
  SYCLPAD_THIRD_LETTER(name##a, a, b, c, d, if_c, if_d, index, 0) \
  SYCLPAD_THIRD_LETTER(name##b, a, b, c, d, if_c, if_d, index, 1) \
  if_c(SYCLPAD_THIRD_LETTER(name##c, a, b, c, d, if_c, if_d, index, 2)) \
  if_d(SYCLPAD_THIRD_LETTER(name##d, a, b, c, d, if_c, if_d, index, 3))
#define SYCLPAD_ALL_NAMES(a, b, c, d, if_c, if_d) \
  SYCLPAD_SECOND_LETTER(a, a, b, c, d, if_c, if_d, 0) \
  SYCLPAD_SECOND_LETTER(b, a, b, c, d, if_c, if_d, 1) \
  if_c(SYCLPAD_SECOND_LETTER(c, a, b, c, d, if_c, if_d, 2)) \
  if_d(SYCLPAD_SECOND_LETTER(d, a, b, c, d, if_c, if_d, 3))
// clang-format on

template <typename Self, int N> struct vec_names {};

template <typename Self> struct vec_names<Self, 1> {
  SYCLPAD_ELEMENT(x, 0)
  SYCLPAD_ELEMENT(s0, 0)
};

template <typename Self> struct vec_names<Self, 2> {
  SYCLPAD_ALL_NAMES(x, y, z, w, SYCLPAD_DROP, SYCLPAD_DROP)
  SYCLPAD_ELEMENT(s0, 0)
  SYCLPAD_ELEMENT(s1, 1)
  SYCLPAD_SWIZZLE(lo, 0)
  SYCLPAD_SWIZZLE(hi, 1)
  SYCLPAD_SWIZZLE(even, 0)
  SYCLPAD_SWIZZLE(odd, 1)
};

// Three elements are halved as if there were an undefined fourth.
template <typename Self> struct vec_names<Self, 3> {
  SYCLPAD_ALL_NAMES(x, y, z, w, SYCLPAD_KEEP, SYCLPAD_DROP)
  SYCLPAD_ELEMENT(s0, 0)
  SYCLPAD_ELEMENT(s1, 1)
  SYCLPAD_ELEMENT(s2, 2)
  SYCLPAD_SWIZZLE(lo, 0, 1)
  SYCLPAD_SWIZZLE(hi, 2, undefined_lane)
  SYCLPAD_SWIZZLE(even, 0, 2)
  SYCLPAD_SWIZZLE(odd, 1, undefined_lane)
};

#define SYCLPAD_FIRST_FOUR SYCLPAD_ELEMENT(s0, 0) SYCLPAD_ELEMENT(s1, 1) SYCLPAD_ELEMENT(s2, 2) SYCLPAD_ELEMENT(s3, 3)
#define SYCLPAD_SECOND_FOUR SYCLPAD_ELEMENT(s4, 4) SYCLPAD_ELEMENT(s5, 5) SYCLPAD_ELEMENT(s6, 6) SYCLPAD_ELEMENT(s7, 7)

template <typename Self> struct vec_names<Self, 4> {
  SYCLPAD_ALL_NAMES(x, y, z, w, SYCLPAD_KEEP, SYCLPAD_KEEP)
  SYCLPAD_ALL_NAMES(r, g, b, a, SYCLPAD_KEEP, SYCLPAD_KEEP)
  SYCLPAD_FIRST_FOUR
  SYCLPAD_SWIZZLE(lo, 0, 1)
  SYCLPAD_SWIZZLE(hi, 2, 3)
  SYCLPAD_SWIZZLE(even, 0, 2)
  SYCLPAD_SWIZZLE(odd, 1, 3)
};

template <typename Self> struct vec_names<Self, 8> {
  SYCLPAD_FIRST_FOUR
  SYCLPAD_SECOND_FOUR
  SYCLPAD_SWIZZLE(lo, 0, 1, 2, 3)
  SYCLPAD_SWIZZLE(hi, 4, 5, 6, 7)
  SYCLPAD_SWIZZLE(even, 0, 2, 4, 6)
  SYCLPAD_SWIZZLE(odd, 1, 3, 5, 7)
};

template <typename Self> struct vec_names<Self, 16> {
  SYCLPAD_FIRST_FOUR
  SYCLPAD_SECOND_FOUR
  SYCLPAD_ELEMENT(s8, 8)
  SYCLPAD_ELEMENT(s9, 9)
  SYCLPAD_ELEMENT(sA, 10)
  SYCLPAD_ELEMENT(sB, 11)
  SYCLPAD_ELEMENT(sC, 12)
  SYCLPAD_ELEMENT(sD, 13)
  SYCLPAD_ELEMENT(sE, 14)
  SYCLPAD_ELEMENT(sF, 15)
  SYCLPAD_SWIZZLE(lo, 0, 1, 2, 3, 4, 5, 6, 7)
  SYCLPAD_SWIZZLE(hi, 8, 9, 10, 11, 12, 13, 14, 15)
  SYCLPAD_SWIZZLE(even, 0, 2, 4, 6, 8, 10, 12, 14)
  SYCLPAD_SWIZZLE(odd, 1, 3, 5, 7, 9, 11, 13, 15)
};

#undef SYCLPAD_ELEMENT
#undef SYCLPAD_SWIZZLE
#undef SYCLPAD_KEEP
#undef SYCLPAD_DROP
#undef SYCLPAD_FOURTH_LETTER
#undef SYCLPAD_THIRD_LETTER
#undef SYCLPAD_SECOND_LETTER
#undef SYCLPAD_ALL_NAMES
#undef SYCLPAD_FIRST_FOUR
#undef SYCLPAD_SECOND_FOUR

} // namespace sycl::detail
