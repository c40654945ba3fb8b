// A point in an index space.
#pragma once

#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset> class item;

template <int Dimensions = 1> class id : public detail::index_array<id<Dimensions>, Dimensions> {
  using base = detail::index_array<id, Dimensions>;

public:
  constexpr id() noexcept : base() {}

  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  constexpr id(std::size_t dim0) noexcept : base(dim0) {}

  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  constexpr id(std::size_t dim0, std::size_t dim1) noexcept : base(dim0, dim1) {}

  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  constexpr id(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept : base(dim0, dim1, dim2) {}

  constexpr id(const range<Dimensions> &extent) noexcept : base() {
    for (int d = 0; d < Dimensions; ++d)
      this->values_[d] = extent[d];
  }

  template <bool WithOffset> constexpr id(const item<Dimensions, WithOffset> &source) noexcept : id(source.get_id()) {}

  constexpr operator detail::index_number<Dimensions>() const noexcept { return this->values_[0]; }

  // DPC++ allows this conversion, though the specification does not.
  constexpr explicit operator range<Dimensions>() const noexcept {
    range<Dimensions> extent;
    for (int d = 0; d < Dimensions; ++d)
      extent[d] = this->values_[d];
    return extent;
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

// Row-major order: the last dimension varies fastest.
template <int Dimensions>
constexpr std::size_t linearize(const id<Dimensions> &index, const range<Dimensions> &extent) noexcept {
  std::size_t linear = index[0];
  for (int d = 1; d < Dimensions; ++d)
    linear = linear * extent[d] + index[d];
  return linear;
}

template <int Dimensions>
constexpr id<Dimensions> delinearize(std::size_t linear, const range<Dimensions> &extent) noexcept {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = linear % extent[d];
    linear /= extent[d];
  }
  index[0] = linear;
  return index;
}

} // namespace detail
} // namespace sycl
