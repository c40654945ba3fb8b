#pragma once

#include <sycl/detail/swizzle.hpp>

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

template <typename T, int N> class vec : public detail::vec_interface<vec<T, N>, T, N> {
  static_assert(detail::is_vec_size(N), "a vec has 1, 2, 3, 4, 8 or 16 elements; marray takes any number");
  static_assert(std::is_arithmetic_v<T> || std::is_same_v<T, half> || std::is_same_v<T, std::byte>,
                "the elements of a vec must be scalars");

public:
  vec() = default;

  template <int Size = N, std::enable_if_t<(Size > 1), int> = 0> explicit constexpr vec(const T &value) : elements_{} {
    for (int i = 0; i < N; ++i)
      elements_[i] = value;
  }

  template <typename... Parts, std::enable_if_t<detail::are_parts_of_v<vec, Parts...>, int> = 0>
  constexpr vec(const Parts &...parts) : elements_{} {
    T *next = elements_;
    (detail::append_part<vec>(next, parts), ...);
  }

  template <typename Scalar = T, std::enable_if_t<std::is_convertible_v<const Scalar &, T>, int> = 0>
  constexpr vec &operator=(const Scalar &value) {
    return *this = vec(static_cast<T>(value));
  }

  constexpr T &operator[](int index) { return elements_[index]; }
  constexpr const T &operator[](int index) const { return elements_[index]; }

private:
  static constexpr std::size_t bytes_ = sizeof(T) * detail::stored_lanes(N);
  alignas(bytes_ < 64 ? bytes_ : 64) T elements_[detail::stored_lanes(N)];
};

template <typename T, typename... U, typename = std::enable_if_t<(std::is_same_v<T, U> && ...)>>
vec(T, U...) -> vec<T, sizeof...(U) + 1>;
template <typename T, int N> vec(vec<T, N>) -> vec<T, N>;
template <typename T, int N> vec(detail::swizzle_view<T, N>) -> vec<std::remove_const_t<T>, N>;

} // namespace sycl
