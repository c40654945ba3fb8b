// The members that all accessors have: sizes, subscripts and iterators.
#pragma once

#include <sycl/detail/accessor_iterator.hpp>
#include <sycl/detail/check_points.hpp>
#include <sycl/legacy_atomic.hpp>

namespace sycl::detail {

template <typename T, access_mode Mode>
using accessed_value = std::conditional_t<Mode == access_mode::read, const T, T>;

// What a subscript gives: a reference, or in SYCL 1.2.1's atomic mode an atomic object.
template <typename Value, access_mode Mode, access::address_space Space> struct element_access {
  using type = Value &;
  static type at(Value *address) noexcept { return *address; }
};
template <typename Value, access::address_space Space> struct element_access<Value, access_mode::atomic, Space> {
  using type = atomic<Value, Space>;
  static type at(Value *address) noexcept { return type(multi_ptr<Value, Space>(address)); }
};

// The result of a[i] while `Remaining` subscripts are still to come.
template <typename Value, typename Element, int Dimensions, int Remaining> struct partial_subscript {
  Value *row;
  std::size_t stride;
  std::size_t sizes[2];

  decltype(auto) operator[](std::size_t index) const noexcept {
    if constexpr (Remaining == 1)
      return Element::at(indexed(row + index, index, sizes[0], Dimensions));
    else
      return partial_subscript<Value, Element, 3, 1>{indexed(row + index * stride, index, sizes[0], 2), 1, {sizes[1]}};
  }
};

// `State` has first(), the `size` that is accessed, and the `extent` of the array around it.
template <typename Value, int Dimensions, typename State, typename Element>
class accessor_base : public identified<accessor_base<Value, Dimensions, State, Element>> {
  static_assert(Dimensions >= 0 && Dimensions <= 3, "an accessor has 0, 1, 2 or 3 dimensions");
  template <typename T> using iterator_over = std::conditional_t<(Dimensions > 1), accessor_iterator<T>, T *>;
  struct not_a_scalar {};

protected:
  // An accessor without dimensions gives the first element of a buffer with one.
  static constexpr int rank = Dimensions == 0 ? 1 : Dimensions;
  using scalar = std::conditional_t<Dimensions == 0, Value, not_a_scalar>;

public:
  using value_type = Value;
  using reference = Value &;
  using const_reference = const Value &;
  using iterator = iterator_over<Value>;
  using const_iterator = iterator_over<const Value>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  size_type size() const noexcept { return state_.size.product(); }
  size_type byte_size() const noexcept { return size() * sizeof(Value); }
  size_type max_size() const noexcept { return PTRDIFF_MAX; }
  size_type get_count() const noexcept { return size(); }
  size_type get_size() const noexcept { return byte_size(); }
  bool empty() const noexcept { return size() == 0; }
  range<rank> get_range() const noexcept { return unpadded<range<rank>>(state_.size); }

  typename Element::type operator[](id<rank> index) const noexcept {
    std::size_t linear = index[0];
    if constexpr (Dimensions > 1)
      linear = linear * state_.extent[1] + index[1];
    if constexpr (Dimensions > 2)
      linear = linear * state_.extent[2] + index[2];
    Value *element = indexed(first() + linear, index[0], state_.size[0], Dimensions > 1);
    if constexpr (Dimensions > 1)
      element = indexed(element, index[1], state_.size[1], 2);
    if constexpr (Dimensions > 2)
      element = indexed(element, index[2], state_.size[2], 3);
    return Element::at(element);
  }

  // A template, or an item<1>, which converts both to an id and to a number, would be ambiguous.
  template <typename Index, std::enable_if_t<__is_convertible(const Index &, std::size_t), int> = 0>
  decltype(auto) operator[](const Index &index) const noexcept {
    const std::size_t number = index;
    if constexpr (Dimensions <= 1)
      return Element::at(indexed(first() + number, number, state_.size[0], 0));
    else if constexpr (Dimensions == 2)
      return partial_subscript<Value, Element, 2, 1>{
          indexed(first() + number * state_.extent[1], number, state_.size[0], 1), 1, {state_.size[1]}};
    else
      return partial_subscript<Value, Element, 3, 2>{
          indexed(first() + number * state_.extent[1] * state_.extent[2], number, state_.size[0], 1),
          state_.extent[2],
          {state_.size[1], state_.size[2]}};
  }

  operator std::conditional_t<Dimensions == 0, typename Element::type, not_a_scalar>() const noexcept {
    return Element::at(first());
  }

  iterator begin() const noexcept {
    if constexpr (Dimensions > 1)
      return {first(), state_.size, state_.extent};
    else
      return first();
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(begin()); }

  void swap(accessor_base &other) noexcept { std::swap(state_, other.state_); }

protected:
  friend internals;

  accessor_base() = default;
  explicit accessor_base(State state) noexcept : state_(static_cast<State &&>(state)) {}

  Value *first() const noexcept { return reinterpret_cast<Value *>(state_.first()); }
  std::size_t identity() const noexcept { return state_.identity(); }

  State state_;
};

} // namespace sycl::detail
