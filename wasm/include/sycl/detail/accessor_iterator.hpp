#pragma once

#include <sycl/detail/buffer_base.hpp>

#include <iterator>

namespace sycl::detail {

// Walks a box within an array of two or three dimensions, in row-major order.
template <typename Value> class accessor_iterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<Value>;
  using difference_type = std::ptrdiff_t;
  using pointer = Value *;
  using reference = Value &;

  accessor_iterator() = default;
  accessor_iterator(Value *first, const triple &size, const triple &extent) noexcept
      : first_(first), size_(size), extent_(extent) {}
  template <typename Other, std::enable_if_t<std::is_same_v<const Other, Value>, int> = 0>
  accessor_iterator(const accessor_iterator<Other> &other) noexcept
      : first_(other.first_), size_(other.size_), extent_(other.extent_), position_(other.position_) {}

  reference operator[](difference_type distance) const noexcept {
    const std::size_t position = position_ + distance;
    if (size_[1] == extent_[1] && size_[2] == extent_[2])
      return first_[position];
    const std::size_t row = position / size_[2];
    return first_[(row / size_[1] * extent_[1] + row % size_[1]) * extent_[2] + position % size_[2]];
  }
  reference operator*() const noexcept { return (*this)[0]; }
  pointer operator->() const noexcept { return &**this; }

  accessor_iterator &operator+=(difference_type distance) noexcept {
    position_ += distance;
    return *this;
  }
  accessor_iterator &operator-=(difference_type distance) noexcept { return *this += -distance; }
  accessor_iterator &operator++() noexcept { return *this += 1; }
  accessor_iterator &operator--() noexcept { return *this -= 1; }
  accessor_iterator operator++(int) noexcept { return ++*this - 1; }
  accessor_iterator operator--(int) noexcept { return --*this + 1; }

private:
  using self = accessor_iterator;
  template <typename> friend class accessor_iterator;

  friend self operator+(self lhs, difference_type rhs) noexcept { return lhs += rhs; }
  friend self operator+(difference_type lhs, self rhs) noexcept { return rhs += lhs; }
  friend self operator-(self lhs, difference_type rhs) noexcept { return lhs -= rhs; }
  friend difference_type operator-(const self &lhs, const self &rhs) noexcept { return lhs.position_ - rhs.position_; }
  friend bool operator==(const self &lhs, const self &rhs) noexcept { return lhs - rhs == 0; }
  friend bool operator!=(const self &lhs, const self &rhs) noexcept { return lhs - rhs != 0; }
  friend bool operator<(const self &lhs, const self &rhs) noexcept { return lhs - rhs < 0; }
  friend bool operator>(const self &lhs, const self &rhs) noexcept { return lhs - rhs > 0; }
  friend bool operator<=(const self &lhs, const self &rhs) noexcept { return lhs - rhs <= 0; }
  friend bool operator>=(const self &lhs, const self &rhs) noexcept { return lhs - rhs >= 0; }

  Value *first_ = nullptr;
  triple size_{};
  triple extent_{};
  difference_type position_ = 0;
};

} // namespace sycl::detail
