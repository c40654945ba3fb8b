// The hints of the oneAPI extensions. They change no result, and nothing here heeds them.
#pragma once

#include <sycl/queue.hpp>

namespace sycl::ext::oneapi {

namespace property {
struct no_alias : sycl::detail::accessor_property<sycl::detail::property_key::no_alias> {};
struct no_offset : sycl::detail::accessor_property<sycl::detail::property_key::no_offset> {};

namespace queue {
struct discard_events : sycl::detail::queue_property<sycl::detail::property_key::discard_events> {};
struct priority_low : sycl::detail::queue_property<sycl::detail::property_key::priority_low> {};
struct priority_normal : sycl::detail::queue_property<sycl::detail::property_key::priority_normal> {};
struct priority_high : sycl::detail::queue_property<sycl::detail::property_key::priority_high> {};
} // namespace queue
} // namespace property

inline constexpr property::no_alias no_alias{};
inline constexpr property::no_offset no_offset{};

template <typename... Properties> struct accessor_property_list : property_list {
  accessor_property_list(Properties... properties) : property_list(properties...) {}
};

namespace experimental {
inline void prepare_for_device_copy(const void *, std::size_t, const context &) {}
inline void prepare_for_device_copy(const void *, std::size_t, const queue &) {}
inline void release_from_device_copy(const void *, const context &) {}
inline void release_from_device_copy(const void *, const queue &) {}
} // namespace experimental

} // namespace sycl::ext::oneapi

namespace sycl::ext::intel::property::queue {
struct immediate_command_list : sycl::detail::queue_property<sycl::detail::property_key::immediate_command_list> {};
struct no_immediate_command_list : sycl::detail::queue_property<sycl::detail::property_key::batched_command_list> {};
} // namespace sycl::ext::intel::property::queue
