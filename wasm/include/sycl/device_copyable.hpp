// Which types may be copied to a device byte for byte.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

namespace sycl {

template <typename T> struct is_device_copyable;

namespace detail {

// Qualifiers and arrays are peeled here: as specializations they would be ambiguous with each other and the user's.
template <typename T, typename Element = std::remove_cv_t<std::remove_all_extents_t<T>>>
struct is_implicitly_device_copyable : is_device_copyable<Element> {};
template <typename T> struct is_implicitly_device_copyable<T, T> : std::is_trivially_copyable<T> {};

template <typename... Types> using all_device_copyable = std::bool_constant<(is_device_copyable<Types>::value && ...)>;

} // namespace detail

template <typename T> struct is_device_copyable : detail::is_implicitly_device_copyable<T> {};

template <typename T> struct is_device_copyable<std::array<T, 0>> : std::true_type {};
template <typename T, std::size_t N> struct is_device_copyable<std::array<T, N>> : is_device_copyable<T> {};
template <typename T> struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <typename T, typename U> struct is_device_copyable<std::pair<T, U>> : detail::all_device_copyable<T, U> {};
template <typename... Types> struct is_device_copyable<std::tuple<Types...>> : detail::all_device_copyable<Types...> {};
template <typename... Types>
struct is_device_copyable<std::variant<Types...>> : detail::all_device_copyable<Types...> {};

template <typename T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

} // namespace sycl
