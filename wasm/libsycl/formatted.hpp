#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

namespace sycl::detail {

// What printf would print.
template <typename... Arguments> std::string formatted(const char *format, Arguments... arguments) {
  std::string text(std::max(std::snprintf(nullptr, 0, format, arguments...), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, format, arguments...);
  return text;
}

} // namespace sycl::detail
