// A work-item of a kernel over a range.
#pragma once

#include <sycl/detail/factory.hpp>
#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true> class item {
public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  template <bool Other, std::enable_if_t<WithOffset && !Other, int> = 0>
  constexpr item(const item<Dimensions, Other> &other) noexcept : item(other.get_id(), other.get_range()) {}

  constexpr id<Dimensions> get_id() const noexcept { return index_; }
  constexpr std::size_t get_id(int dimension) const noexcept { return index_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return index_[dimension]; }
  constexpr range<Dimensions> get_range() const noexcept { return extent_; }
  constexpr std::size_t get_range(int dimension) const noexcept { return extent_[dimension]; }
  constexpr id<Dimensions> get_offset() const noexcept { return offset_; }
  constexpr std::size_t get_offset(int dimension) const noexcept { return offset_[dimension]; }
  constexpr std::size_t get_linear_id() const noexcept { return detail::linearize(index_ - offset_, extent_); }

  constexpr operator detail::index_number<Dimensions>() const noexcept { return index_[0]; }

  // Templates, so that an item with an offset compares with one that has none.
  template <bool Other> constexpr bool operator==(const item<Dimensions, Other> &other) const noexcept {
    return index_ == other.get_id() && extent_ == other.get_range() && offset_ == other.get_offset();
  }
  template <bool Other> constexpr bool operator!=(const item<Dimensions, Other> &other) const noexcept {
    return !(*this == other);
  }

private:
  friend detail::factory;

  // The index includes the offset.
  constexpr item(const id<Dimensions> &index, const range<Dimensions> &extent,
                 const id<Dimensions> &offset = {}) noexcept
      : index_(index), extent_(extent), offset_(offset) {}

  id<Dimensions> index_;
  range<Dimensions> extent_;
  id<Dimensions> offset_;
};

} // namespace sycl
