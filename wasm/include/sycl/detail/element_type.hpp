// What the runtime is told about the elements of a buffer or of USM, so that it can name and show them.
#pragma once

#include <cstddef>

namespace sycl::detail {

struct element_type {
  // Ends in `[T = float]`.
  const char *signature;
  std::size_t bytes;
};

template <typename T> inline constexpr std::size_t element_size = sizeof(T);
template <> inline constexpr std::size_t element_size<void> = 1;

template <typename T> element_type element_type_of() noexcept { return {__PRETTY_FUNCTION__, element_size<T>}; }

} // namespace sycl::detail
