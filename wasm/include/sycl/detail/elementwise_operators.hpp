// The operators of vec, its swizzles and marray. The specification makes them hidden friends, which would declare a
// hundred functions for each container type that a program names. Argument-dependent lookup hides these just as well.
#pragma once

#include <sycl/detail/elementwise.hpp>

namespace sycl::detail::elementwise {

// `Self` keeps the bases of nested containers distinct, so that they take no room.
template <typename Self, typename Owner> struct operators {
  using sycl_owner = Owner;
};

template <typename A, typename B>
using wider_t = owner_t<std::conditional_t<is_container_v<A> && (lanes_v<A> > 1 || lanes_v<B> == 1), A, B>>;

template <typename A, typename B, typename V = wider_t<A, B>>
using common_t = std::enable_if_t<is_container_v<V> && fits_v<V, A> && fits_v<V, B>, V>;

template <typename A> using container_t = typename std::remove_reference_t<A>::sycl_owner;

#define SYCLPAD_ARITHMETIC(op)                                                                                         \
  template <typename A, typename B, typename V = common_t<A, B>> constexpr V operator op(const A &a, const B &b) {     \
    using T = element_t<V>;                                                                                            \
    V result{};                                                                                                        \
    for (std::size_t i = 0; i < lanes_v<V>; ++i)                                                                       \
      result[i] = static_cast<T>(lane<T>(a, i) op lane<T>(b, i));                                                      \
    return result;                                                                                                     \
  }                                                                                                                    \
  template <typename A, typename B = container_t<A>, typename = std::enable_if_t<fits_v<container_t<A>, B>>>           \
  constexpr A operator op## = (A && a, const B &b) {                                                                   \
    assign_lanes(a, elementwise::operator op(a, b));                                                                   \
    return a;                                                                                                          \
  }
SYCLPAD_ARITHMETIC(+)
SYCLPAD_ARITHMETIC(-)
SYCLPAD_ARITHMETIC(*)
SYCLPAD_ARITHMETIC(/)
SYCLPAD_ARITHMETIC(%)
SYCLPAD_ARITHMETIC(&)
SYCLPAD_ARITHMETIC(|)
SYCLPAD_ARITHMETIC(^)
SYCLPAD_ARITHMETIC(<<)
SYCLPAD_ARITHMETIC(>>)
#undef SYCLPAD_ARITHMETIC

#define SYCLPAD_COMPARISON(op)                                                                                         \
  template <typename A, typename B, typename V = common_t<A, B>>                                                       \
  constexpr typename shape<V>::mask operator op(const A &a, const B &b) {                                              \
    using T = element_t<V>;                                                                                            \
    typename shape<V>::mask result{};                                                                                  \
    for (std::size_t i = 0; i < lanes_v<V>; ++i)                                                                       \
      result[i] = lane<T>(a, i) op lane<T>(b, i) ? shape<V>::truth : 0;                                                \
    return result;                                                                                                     \
  }
SYCLPAD_COMPARISON(==)
SYCLPAD_COMPARISON(!=)
SYCLPAD_COMPARISON(<)
SYCLPAD_COMPARISON(>)
SYCLPAD_COMPARISON(<=)
SYCLPAD_COMPARISON(>=)
SYCLPAD_COMPARISON(&&)
SYCLPAD_COMPARISON(||)
#undef SYCLPAD_COMPARISON

#define SYCLPAD_STEP(op)                                                                                               \
  template <typename A, typename V = container_t<A>> constexpr A operator op(A &&a) {                                  \
    V value = a;                                                                                                       \
    for (std::size_t i = 0; i < lanes_v<V>; ++i)                                                                       \
      op value[i];                                                                                                     \
    assign_lanes(a, value);                                                                                            \
    return a;                                                                                                          \
  }                                                                                                                    \
  template <typename A, typename V = container_t<A>> constexpr V operator op(A &&a, int) {                             \
    const V before = a;                                                                                                \
    op a;                                                                                                              \
    return before;                                                                                                     \
  }
SYCLPAD_STEP(++)
SYCLPAD_STEP(--)
#undef SYCLPAD_STEP

template <typename A, typename V = container_t<A>> constexpr V operator+(const A &a) { return a; }

template <typename A, typename V = container_t<A>> constexpr V operator-(const A &a) {
  V result{};
  for (std::size_t i = 0; i < lanes_v<V>; ++i)
    result[i] = static_cast<element_t<V>>(-a[i]);
  return result;
}

template <typename A, typename V = container_t<A>> constexpr V operator~(const A &a) {
  V result{};
  for (std::size_t i = 0; i < lanes_v<V>; ++i) {
    if constexpr (std::is_same_v<element_t<V>, bool>)
      result[i] = !a[i];
    else
      result[i] = static_cast<element_t<V>>(~a[i]);
  }
  return result;
}

template <typename A, typename V = container_t<A>> constexpr typename shape<V>::mask operator!(const A &a) {
  return elementwise::operator==(a, element_t<V>{});
}

} // namespace sycl::detail::elementwise
