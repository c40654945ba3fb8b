// The list that every constructor takes. It is plain data, so that a default argument costs a program nothing.
#pragma once

#include <sycl/detail/identity.hpp>
#include <sycl/exception.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl {
namespace detail {

// The first two carry a value.
enum class property_key {
  use_mutex,
  context_bound,
  use_host_ptr,
  no_init,
  in_order,
  enable_profiling,
  initialize_to_identity,
  discard_events,
  priority_low,
  priority_normal,
  priority_high,
  immediate_command_list,
  batched_command_list,
  no_alias,
  no_offset,
};

enum class property_owner { queue, buffer, accessor, reduction };

struct any_property {};

template <property_key Key, property_owner Owner> struct property_base : any_property {
  static constexpr unsigned key = static_cast<unsigned>(Key);
  static constexpr property_owner owner = Owner;
};

} // namespace detail

template <typename T> struct is_property : std::is_base_of<detail::any_property, T> {};
template <typename T> inline constexpr bool is_property_v = __is_base_of(detail::any_property, T);

template <typename Property, typename Object, typename = void> struct is_property_of : std::false_type {};
template <typename Property, typename Object>
struct is_property_of<Property, Object, std::enable_if_t<Property::owner == Object::property_owner>> : std::true_type {
};
template <typename Property, typename Object>
inline constexpr bool is_property_of_v = is_property_of<Property, Object>::value;

class property_list {
public:
  constexpr property_list() noexcept = default;

  template <typename... Properties, std::enable_if_t<(is_property_v<Properties> && ...), int> = 0>
  property_list(Properties... properties) noexcept {
    (add(properties), ...);
  }

  template <typename Property> bool has_property() const noexcept { return present_ >> Property::key & 1; }

  template <typename Property> Property get_property() const {
    if (!has_property<Property>())
      detail::throw_error(errc::invalid, "the object was not constructed with this property");
    if constexpr (Property::key < valued_keys)
      return detail::factory::make<Property>(values_[Property::key]);
    else
      return Property();
  }

private:
  static constexpr unsigned valued_keys = 2;

  template <typename Property> void add(const Property &property) noexcept {
    present_ |= 1u << Property::key;
    if constexpr (Property::key < valued_keys)
      values_[Property::key] = detail::internals::state(property);
  }

  unsigned present_ = 0;
  std::uintptr_t values_[valued_keys] = {};
};

namespace detail {

// `Derived` has a private properties(), and befriends `internals`.
template <typename Derived> class with_properties {
public:
  template <typename Property> bool has_property() const noexcept { return list().template has_property<Property>(); }
  template <typename Property> Property get_property() const { return list().template get_property<Property>(); }

private:
  property_list list() const { return internals::properties(static_cast<const Derived &>(*this)); }
};

} // namespace detail
} // namespace sycl
