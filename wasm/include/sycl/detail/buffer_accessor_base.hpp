// What device and host accessors share.
#pragma once

#include <sycl/access_tags.hpp>
#include <sycl/detail/accessor_base.hpp>
#include <sycl/detail/buffer_access.hpp>

namespace sycl {
template <typename T, int Dimensions, typename AllocatorT> class buffer;
}

namespace sycl::detail {

template <typename T, int Dimensions, access_mode Mode, typename State>
class buffer_accessor_base
    : public accessor_base<accessed_value<T, Mode>, Dimensions, State,
                           element_access<accessed_value<T, Mode>, Mode, access::address_space::global_space>> {
  static_assert(!std::is_const_v<T> || Mode == access_mode::read, "an accessor to const elements must be read-only");
  using base = typename buffer_accessor_base::accessor_base;

public:
  static constexpr detail::property_owner property_owner = detail::property_owner::accessor;

  id<base::rank> get_offset() const noexcept { return unpadded<id<base::rank>>(this->state_.offset); }

  template <typename Property> bool has_property() const noexcept {
    return std::is_same_v<Property, property::no_init> && this->state_.no_init;
  }
  template <typename Property> Property get_property() const {
    return (this->state_.no_init ? property_list(no_init) : property_list()).template get_property<Property>();
  }

protected:
  using base::base;
  using source = const buffer_of<std::remove_const_t<T>, base::rank>;
  using extent = range<base::rank>;
  using index = id<base::rank>;
  using tag = tag_for<Mode>;

  // Unlike a subscript, get_pointer ignores the offset.
  typename base::value_type *start_of_buffer() const noexcept { return this->first() - this->state_.first_index(); }
};

// An accessor converts to one that does the same, or only reads.
template <typename From, access_mode FromMode, typename To, access_mode ToMode>
using if_accessor_converts =
    std::enable_if_t<std::is_same_v<const From, const To> &&
                         (FromMode == ToMode || (FromMode == access_mode::read_write && ToMode == access_mode::read)),
                     int>;

} // namespace sycl::detail
