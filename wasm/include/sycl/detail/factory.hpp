#pragma once

namespace sycl::detail {

// Makes the objects that a program may only receive: items, groups and the like befriend it.
struct factory {
  template <typename T, typename... Arguments> static constexpr T make(const Arguments &...arguments) noexcept {
    return T(arguments...);
  }
};

} // namespace sycl::detail
