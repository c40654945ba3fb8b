// What a kernel's function object must be, each rule with one short message.
#pragma once

#include <sycl/device_copyable.hpp>

#include <type_traits>
#include <utility>

namespace sycl {
class kernel_handler;
}

namespace sycl::detail {

template <typename Signature, typename = void> inline constexpr bool is_callable = false;
template <typename Kernel, typename... Parameters>
inline constexpr bool
    is_callable<Kernel &(Parameters...), decltype(void(std::declval<Kernel &>()(std::declval<Parameters>()...)))> =
        true;

// Whether it can be called with these, and perhaps a kernel_handler after them.
template <typename Kernel, typename... Parameters> constexpr bool accepts() {
  if constexpr (is_callable<Kernel &(Parameters...)>)
    return true;
  else
    return is_callable<Kernel &(Parameters..., kernel_handler)>;
}

// C++ cannot list a lambda's captures, but __builtin_dump_struct passes each member of an object to a function: a
// scalar as itself, anything else by its address. The members of a volatile object are volatile too, unless they are
// references.
struct capture_check {
  template <typename Member> static void check() {
    using Capture = std::remove_cv_t<Member>;
    constexpr bool by_value = std::is_volatile_v<Member>;
    static_assert(by_value, "a kernel cannot capture by reference: write [=], not [&]");
    static_assert(!by_value || is_device_copyable_v<Capture> ||
                      (std::is_trivially_copy_constructible_v<Capture> && std::is_trivially_destructible_v<Capture>),
                  "the kernel captures an object that is not device-copyable: pass its data in a buffer or in USM");
  }

  template <typename Scalar> static void visit(const char *, const char *, const char *, const char *, Scalar &) {
    check<Scalar>();
  }
  template <typename Object> static void visit(const char *, const char *, const char *, const char *, Object *&&) {
    check<Object>();
  }
  // Punctuation and bit-fields.
  static void visit(...);
};

template <typename Kernel> void check_captures(const volatile Kernel *kernel) {
  __builtin_dump_struct(kernel, capture_check::visit);
}

// A class with a reference member does not have standard layout.
template <typename Kernel>
inline constexpr bool has_plain_captures =
    __is_trivially_copyable(Kernel) ? __is_standard_layout(Kernel) : is_device_copyable_v<Kernel>;

// Reports any fault but a wrong signature, which it leaves to the caller to describe.
template <typename Kernel, typename... Parameters> constexpr bool check_kernel() {
  if constexpr (!has_plain_captures<Kernel>)
    static_cast<void>(&check_captures<Kernel>);
  if constexpr (accepts<const Kernel, Parameters...>()) {
    return true;
  } else {
    static_assert(!accepts<Kernel, Parameters...>(),
                  "a kernel cannot change its captures: remove `mutable`, or make operator() const");
    return false;
  }
}

} // namespace sycl::detail
