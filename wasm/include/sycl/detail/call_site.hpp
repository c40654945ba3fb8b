#pragma once

namespace sycl::detail {

// The user's line, for a message about a wait that can never end. As a default argument, here() gives the caller's.
struct call_site {
  const char *file = nullptr;
  unsigned line = 0;
  unsigned column = 0;

  static constexpr call_site here(const char *file = __builtin_FILE(), unsigned line = __builtin_LINE(),
                                  unsigned column = __builtin_COLUMN()) noexcept {
    return {file, line, column};
  }
};

} // namespace sycl::detail
