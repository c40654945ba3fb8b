// A value from a kernel's message buffer, and the two ways to print one.
#pragma once

#include "formatted.hpp"

#include <sycl/stream.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace sycl::detail::messages {

struct value {
  kind type;
  unsigned long long bits; // For a string, its address.
  std::string_view text;

  bool is_string() const { return type == kind::literal || type == kind::text; }
  bool is_floating() const { return type == kind::float32 || type == kind::float64; }
  long long as_signed() const {
    return type == kind::int64 || type == kind::uint64 ? static_cast<long long>(bits) : static_cast<int>(bits);
  }
  double as_double() const {
    return type == kind::float32 ? __builtin_bit_cast(float, static_cast<unsigned>(bits))
                                 : __builtin_bit_cast(double, bits);
  }
};

// What a work-item's manipulators have set. As in DPC++, each setting lasts until it is changed.
class stream_format {
public:
  // Gives the text for a value, and none for a setting.
  std::string apply(const value &next);

private:
  void manipulate(stream_manipulator manipulator);
  std::string integer(const value &number) const;
  std::string floating(double number) const;

  stream_manipulator base_ = dec;
  stream_manipulator notation_ = defaultfloat;
  bool shows_base_ = false;
  bool shows_plus_ = false;
  int precision_ = 4;
  int width_ = 0;
};

std::string printf_text(std::string_view format, const std::vector<value> &arguments);

} // namespace sycl::detail::messages
