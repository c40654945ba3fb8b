#pragma once

#include <sycl/detail/elementwise_operators.hpp>

namespace sycl {

template <typename T, std::size_t N> class marray : public detail::elementwise::operators<marray<T, N>, marray<T, N>> {
public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using const_iterator = const T *;

  constexpr marray() : elements_{} {}

  explicit constexpr marray(const T &value) : elements_{} {
    for (T &element : elements_)
      element = value;
  }

  template <typename... Parts, std::enable_if_t<detail::are_parts_of_v<marray, Parts...>, int> = 0>
  constexpr marray(const Parts &...parts) : elements_{} {
    T *next = elements_;
    (detail::append_part<marray>(next, parts), ...);
  }

  template <typename Scalar = T, std::enable_if_t<std::is_convertible_v<const Scalar &, T>, int> = 0>
  constexpr marray &operator=(const Scalar &value) {
    return *this = marray(static_cast<T>(value));
  }

  constexpr operator detail::scalar_if_single_t<T, N>() const { return elements_[0]; }

  static constexpr std::size_t size() noexcept { return N; }

  constexpr reference operator[](std::size_t index) { return elements_[index]; }
  constexpr const_reference operator[](std::size_t index) const { return elements_[index]; }

  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + N; }
  constexpr const_iterator end() const { return elements_ + N; }

private:
  T elements_[N];
};

} // namespace sycl
