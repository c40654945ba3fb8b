// A pointer whose type names an address space. Every space uses plain addresses, so decoration changes nothing.
#pragma once

#include <sycl/access.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace sycl {

template <typename DataT, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
class accessor;
template <typename DataT, int Dimensions> class local_accessor;

template <typename T> struct remove_decoration {
  using type = T;
};
template <typename T> using remove_decoration_t = T;

namespace detail {

constexpr addrspace address_space_of(target where) noexcept {
  if (where == target::local)
    return addrspace::local_space;
  return where == target::constant_buffer ? addrspace::constant_space : addrspace::global_space;
}

} // namespace detail

template <typename ElementType, access::address_space Space, access::decorated Decoration = access::decorated::legacy>
class multi_ptr {
  static constexpr bool is_legacy = Decoration == access::decorated::legacy;

  template <typename T, addrspace From>
  static constexpr bool widens_from =
      std::is_convertible_v<T *, ElementType *> && (From == Space || Space == addrspace::generic_space);

  template <typename T, addrspace From>
  static constexpr bool narrows_from = !widens_from<T, From> && (From == Space || From == addrspace::generic_space) &&
                                       (std::is_convertible_v<T *, ElementType *> || std::is_void_v<T>);

public:
  static constexpr bool is_decorated = Decoration == access::decorated::yes;
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  using pointer = ElementType *;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  using element_type = ElementType;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  constexpr multi_ptr() noexcept = default;
  constexpr multi_ptr(std::nullptr_t) noexcept {}

  template <bool Legacy = is_legacy, std::enable_if_t<Legacy, int> = 0>
  constexpr multi_ptr(pointer address) noexcept : address_(address) {}
  template <bool Legacy = is_legacy, std::enable_if_t<!Legacy, int> = 0>
  constexpr explicit multi_ptr(pointer address) noexcept : address_(address) {}

  template <typename T, addrspace From, access::decorated Other, std::enable_if_t<widens_from<T, From>, int> = 0>
  constexpr multi_ptr(const multi_ptr<T, From, Other> &other) noexcept : address_(other.get()) {}
  template <typename T, addrspace From, access::decorated Other, std::enable_if_t<narrows_from<T, From>, int> = 0>
  constexpr explicit multi_ptr(const multi_ptr<T, From, Other> &other) noexcept
      : address_(static_cast<pointer>(other.get())) {}

  // SYCL 1.2.1 lets a read-only accessor give a pointer that is not const.
  template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder,
            std::enable_if_t<widens_from<T, detail::address_space_of(Target)>, int> = 0>
  multi_ptr(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &source)
      : address_(const_cast<T *>(static_cast<const T *>(source.get_pointer()))) {}

  template <typename T, int Dimensions, std::enable_if_t<widens_from<T, addrspace::local_space>, int> = 0>
  multi_ptr(const local_accessor<T, Dimensions> &source) : address_(static_cast<T *>(source.get_pointer())) {}

  constexpr reference operator*() const noexcept { return *address_; }
  constexpr reference operator[](difference_type index) const noexcept { return address_[index]; }
  constexpr pointer operator->() const noexcept { return address_; }

  constexpr pointer get() const noexcept { return address_; }
  constexpr pointer get_raw() const noexcept { return address_; }
  constexpr pointer get_decorated() const noexcept { return address_; }

  // The comparisons, and the difference of two pointers, are the built-in ones through this.
  constexpr operator pointer() const noexcept { return address_; }

  // A hint, which no device here can act on.
  void prefetch(std::size_t) const noexcept {}

  friend constexpr multi_ptr &operator+=(multi_ptr &lhs, difference_type rhs) noexcept {
    lhs.address_ += rhs;
    return lhs;
  }
  friend constexpr multi_ptr &operator-=(multi_ptr &lhs, difference_type rhs) noexcept { return lhs += -rhs; }
  friend constexpr multi_ptr operator+(multi_ptr lhs, difference_type rhs) noexcept { return lhs += rhs; }
  friend constexpr multi_ptr operator+(difference_type lhs, multi_ptr rhs) noexcept { return rhs += lhs; }
  friend constexpr multi_ptr operator-(multi_ptr lhs, difference_type rhs) noexcept { return lhs -= rhs; }
  friend constexpr multi_ptr &operator++(multi_ptr &value) noexcept { return value += 1; }
  friend constexpr multi_ptr &operator--(multi_ptr &value) noexcept { return value -= 1; }
  friend constexpr multi_ptr operator++(multi_ptr &value, int) noexcept { return multi_ptr(value.address_++); }
  friend constexpr multi_ptr operator--(multi_ptr &value, int) noexcept { return multi_ptr(value.address_--); }

  // C++ has no built-in ordering against nullptr.
#define SYCLPAD_NULL_ORDERING(OP)                                                                                      \
  friend bool operator OP(const multi_ptr &lhs, std::nullptr_t) noexcept { return lhs.address_ OP pointer(); }         \
  friend bool operator OP(std::nullptr_t, const multi_ptr &rhs) noexcept { return pointer() OP rhs.address_; }
  SYCLPAD_NULL_ORDERING(<)
  SYCLPAD_NULL_ORDERING(>)
  SYCLPAD_NULL_ORDERING(<=)
  SYCLPAD_NULL_ORDERING(>=)
#undef SYCLPAD_NULL_ORDERING

private:
  pointer address_ = nullptr;
};

template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
multi_ptr(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &)
    -> multi_ptr<std::conditional_t<Mode == access_mode::read, const T, T>, detail::address_space_of(Target),
                 access::decorated::no>;
template <typename T, int Dimensions>
multi_ptr(const local_accessor<T, Dimensions> &) -> multi_ptr<T, addrspace::local_space, access::decorated::no>;

template <typename T, access::address_space Space, access::decorated Decoration = access::decorated::legacy>
constexpr multi_ptr<T, Space, Decoration> make_ptr(T *address) noexcept {
  return multi_ptr<T, Space, Decoration>(address);
}

// Takes the caller's word for the space: it never gives null for a pointer into another one.
template <access::address_space Space, access::decorated Decoration, typename T>
constexpr multi_ptr<T, Space, Decoration> address_space_cast(T *address) noexcept {
  return multi_ptr<T, Space, Decoration>(address);
}

template <typename T, access::decorated Decoration = access::decorated::legacy>
using global_ptr = multi_ptr<T, addrspace::global_space, Decoration>;
template <typename T, access::decorated Decoration = access::decorated::legacy>
using local_ptr = multi_ptr<T, addrspace::local_space, Decoration>;
template <typename T, access::decorated Decoration = access::decorated::legacy>
using private_ptr = multi_ptr<T, addrspace::private_space, Decoration>;
template <typename T, access::decorated Decoration = access::decorated::legacy>
using generic_ptr = multi_ptr<T, addrspace::generic_space, Decoration>;
template <typename T> using constant_ptr = multi_ptr<T, addrspace::constant_space>;

template <typename T> using raw_global_ptr = global_ptr<T, access::decorated::no>;
template <typename T> using raw_local_ptr = local_ptr<T, access::decorated::no>;
template <typename T> using raw_private_ptr = private_ptr<T, access::decorated::no>;
template <typename T> using raw_generic_ptr = generic_ptr<T, access::decorated::no>;

template <typename T> using decorated_global_ptr = global_ptr<T, access::decorated::yes>;
template <typename T> using decorated_local_ptr = local_ptr<T, access::decorated::yes>;
template <typename T> using decorated_private_ptr = private_ptr<T, access::decorated::yes>;
template <typename T> using decorated_generic_ptr = generic_ptr<T, access::decorated::yes>;

} // namespace sycl
