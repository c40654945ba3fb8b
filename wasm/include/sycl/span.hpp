// C++20's std::span, for C++17 too.
#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace sycl {

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

template <typename T, std::size_t Extent = dynamic_extent> class span {
  template <typename Container>
  using if_holds_elements = std::enable_if_t<
      std::is_convertible_v<std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))> (*)[], T (*)[]>,
      int>;

public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using reverse_iterator = std::reverse_iterator<iterator>;

  static constexpr size_type extent = Extent;

  constexpr span() noexcept = default;
  constexpr span(pointer first, size_type count) noexcept : data_(first), size_(count) {}
  template <typename End, std::enable_if_t<std::is_pointer_v<End>, int> = 0>
  constexpr span(pointer first, End last) noexcept : span(first, static_cast<size_type>(last - first)) {}
  template <typename Container, if_holds_elements<Container> = 0>
  constexpr span(Container &&elements) noexcept : span(std::data(elements), std::size(elements)) {}

  constexpr pointer data() const noexcept { return data_; }
  constexpr size_type size() const noexcept { return Extent == dynamic_extent ? size_ : Extent; }
  constexpr size_type size_bytes() const noexcept { return size() * sizeof(T); }
  constexpr bool empty() const noexcept { return size() == 0; }

  constexpr reference operator[](size_type index) const noexcept { return data_[index]; }
  constexpr reference front() const noexcept { return data_[0]; }
  constexpr reference back() const noexcept { return data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

  constexpr span<T> first(size_type count) const noexcept { return {data_, count}; }
  constexpr span<T> last(size_type count) const noexcept { return {end() - count, count}; }
  constexpr span<T> subspan(size_type offset, size_type count = dynamic_extent) const noexcept {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }
  template <size_type Count> constexpr span<T, Count> first() const noexcept { return first(Count); }
  template <size_type Count> constexpr span<T, Count> last() const noexcept { return last(Count); }
  template <size_type Offset, size_type Count = dynamic_extent> constexpr auto subspan() const noexcept {
    constexpr bool takes_known_rest = Count == dynamic_extent && Extent != dynamic_extent;
    return span<T, takes_known_rest ? Extent - Offset : Count>(subspan(Offset, Count));
  }

private:
  pointer data_ = nullptr;
  size_type size_ = 0;
};

template <typename T, std::size_t N> span(T (&)[N]) -> span<T, N>;
template <typename T, std::size_t N> span(std::array<T, N> &) -> span<T, N>;
template <typename T, std::size_t N> span(const std::array<T, N> &) -> span<const T, N>;
template <typename Container>
span(Container &&) -> span<std::remove_pointer_t<decltype(std::declval<Container &>().data())>>;

template <typename T, std::size_t Extent>
span<const std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>
as_bytes(span<T, Extent> elements) noexcept {
  return {reinterpret_cast<const std::byte *>(elements.data()), elements.size_bytes()};
}
template <typename T, std::size_t Extent>
span<std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>
as_writable_bytes(span<T, Extent> elements) noexcept {
  return {reinterpret_cast<std::byte *>(elements.data()), elements.size_bytes()};
}

} // namespace sycl
