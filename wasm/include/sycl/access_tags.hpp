// The tags from which an accessor's mode and target are deduced.
#pragma once

#include <sycl/access.hpp>

#include <type_traits>

namespace sycl {

template <access_mode Mode> struct mode_tag_t {
  explicit mode_tag_t() = default;
};
template <access_mode Mode, target Target> struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task> read_write_host_task{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};

namespace detail {

template <typename T>
inline constexpr access_mode default_mode = std::is_const_v<T> ? access_mode::read : access_mode::read_write;

// The mode and the target that a tag among these arguments asks for, or else the defaults.
template <typename T, typename... Arguments> inline constexpr access_mode mode_among = default_mode<T>;
template <typename T, typename First, typename... Rest>
inline constexpr access_mode mode_among<T, First, Rest...> = mode_among<T, Rest...>;
template <typename T, access_mode Mode, typename... Rest>
inline constexpr access_mode mode_among<T, mode_tag_t<Mode>, Rest...> = Mode;
template <typename T, access_mode Mode, target Target, typename... Rest>
inline constexpr access_mode mode_among<T, mode_target_tag_t<Mode, Target>, Rest...> = Mode;

template <typename... Arguments> inline constexpr target target_among = target::device;
template <typename First, typename... Rest>
inline constexpr target target_among<First, Rest...> = target_among<Rest...>;
template <access_mode Mode, target Target, typename... Rest>
inline constexpr target target_among<mode_target_tag_t<Mode, Target>, Rest...> = Target;

// A constructor's parameter for any tag that agrees with the accessor's mode.
template <access_mode Mode> struct tag_for {
  template <access_mode Given> constexpr tag_for(mode_tag_t<Given>) noexcept {
    static_assert(Given == Mode, "this tag contradicts the accessor's access mode: leave the template arguments out, "
                                 "as in `sycl::accessor a(buffer, handler, sycl::read_only)`");
  }
  template <access_mode Given, target Target>
  constexpr tag_for(mode_target_tag_t<Given, Target>) noexcept : tag_for(mode_tag_t<Given>()) {}
};

} // namespace detail
} // namespace sycl
