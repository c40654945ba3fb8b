// printf for kernels, which also works on the host.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/detail/identity.hpp>
#include <sycl/detail/messages.hpp>

#include <cstdio>

// Programs put their formats in this address space, as DPC++ once required. Here all addresses are alike.
#define opencl_constant

namespace sycl {

namespace detail::messages {

// For a half, an id<1> or the like: the number that it converts to.
inline float number_from(float value) { return value; }
inline std::size_t number_from(std::size_t value) { return value; }

template <typename T> void put_printf_argument(const T &value) {
  if constexpr (std::is_convertible_v<T, const char *> && !std::is_null_pointer_v<T>)
    put_text(printf_channel, value);
  else if constexpr (std::is_convertible_v<T, const volatile void *>)
    put_address(kind::pointer, printf_channel, value);
  else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
    put_number(printf_channel, +value);
  else if constexpr (shape_of<T>::is_vec)
    for (std::size_t i = 0; i < lanes_v<T>; ++i)
      put_printf_argument(value[i]);
  else if constexpr (std::is_convertible_v<T, double>)
    put_number(printf_channel, number_from(value));
  else
    static_assert(never<T>, "printf takes numbers, vectors, strings and pointers");
}

template <bool IsLiteral, typename... Arguments> int print(const char *format, const Arguments &...arguments) {
  if (__syclpad_on_device()) {
    (put_printf_argument(arguments), ...);
    if constexpr (IsLiteral)
      put_address(kind::literal, printf_channel, format);
    else
      put_text(printf_channel, format);
    put_word(kind::print, printf_channel, 0);
    return 0;
  } else {
    return std::printf(format, arguments...);
  }
}

} // namespace detail::messages

namespace ext::oneapi::experimental {

template <typename... Arguments> int printf(const char *format, Arguments... arguments) {
  return sycl::detail::messages::print<false>(format, arguments...);
}

template <typename... Arguments> int printf(const char *format, Arguments... arguments) SYCLPAD_IF_LITERAL(format) {
  return sycl::detail::messages::print<true>(format, arguments...);
}

} // namespace ext::oneapi::experimental
} // namespace sycl
