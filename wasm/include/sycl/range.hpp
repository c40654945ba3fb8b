// The size of an index space or of a buffer.
#pragma once

#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/detail/index_array.hpp>

namespace sycl {
namespace detail {

// Throws a sycl::exception that names the 32-bit limit.
[[noreturn]] void throw_size_overflow(double size);

template <typename T> constexpr std::size_t checked_size(const T &size) {
  if constexpr (exceeds_size_t<T>) {
    if (size < 0 || size > static_cast<std::size_t>(-1)) {
      if (__syclpad_on_device())
        __builtin_trap();
      else
        throw_size_overflow(static_cast<double>(size));
    }
  }
  return static_cast<std::size_t>(size);
}

} // namespace detail

template <int Dimensions = 1> class range : public detail::index_array<range<Dimensions>, Dimensions> {
  using base = detail::index_array<range, Dimensions>;

public:
  constexpr range() noexcept : base() {}

  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  constexpr range(std::size_t dim0) noexcept : base(dim0) {}

  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  constexpr range(std::size_t dim0, std::size_t dim1) noexcept : base(dim0, dim1) {}

  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  constexpr range(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept : base(dim0, dim1, dim2) {}

  // A size that size_t cannot hold is an error, not a smaller range.
  template <typename... Sizes,
            std::enable_if_t<sizeof...(Sizes) == Dimensions && (detail::exceeds_size_t<Sizes> || ...), int> = 0>
  constexpr range(Sizes... sizes) : base(detail::checked_size(sizes)...) {}

  constexpr std::size_t size() const noexcept {
    std::size_t product = 1;
    for (int d = 0; d < Dimensions; ++d)
      product *= this->values_[d];
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;
template <typename... Sizes, std::enable_if_t<(detail::exceeds_size_t<Sizes> || ...), int> = 0>
range(Sizes...) -> range<sizeof...(Sizes)>;

namespace detail {

// Like size(), but throws where that would wrap around. For the host.
template <int Dimensions> std::size_t checked_volume(const range<Dimensions> &extent) {
  double product = 1;
  for (int d = 0; d < Dimensions; ++d)
    product *= extent[d];
  return checked_size(product);
}

} // namespace detail
} // namespace sycl
