// The common reference semantics: copies of an object are equal, and hash alike.
#pragma once

#include <sycl/detail/factory.hpp>

#include <cstddef>
#include <functional>

namespace sycl::detail {

template <typename...> inline constexpr bool never = false;

// How one runtime class reads another's private parts.
struct internals {
  template <typename T> static std::size_t identity(const T &object) noexcept { return object.identity(); }
  template <typename T> static const auto &state(const T &object) noexcept { return object.state_; }
  template <typename T> static auto properties(const T &object) { return object.properties(); }
};

// `Derived` has a private identity(), and befriends `internals`.
template <typename Derived> class identified {
  friend bool operator==(const Derived &lhs, const Derived &rhs) noexcept {
    return internals::identity(lhs) == internals::identity(rhs);
  }
  friend bool operator!=(const Derived &lhs, const Derived &rhs) noexcept { return !(lhs == rhs); }
};

struct identity_hash {
  template <typename T> std::size_t operator()(const T &object) const noexcept { return internals::identity(object); }
};

} // namespace sycl::detail
