// The text that sycl::stream gives for a value. It follows DPC++, which differs from iostreams.
#include "message_value.hpp"

#include <algorithm>
#include <cmath>

namespace sycl::detail::messages {

std::string stream_format::apply(const value &next) {
  const auto padded = [&](const std::string &number) { return formatted("%*s", width_, number.c_str()); };
  switch (next.type) {
  case kind::manipulator:
    manipulate(static_cast<stream_manipulator>(next.bits));
    return static_cast<stream_manipulator>(next.bits) == endl ? "\n" : "";
  case kind::precision:
    precision_ = std::max<int>(next.as_signed(), 0);
    return "";
  case kind::width:
    width_ = std::max<int>(next.as_signed(), 0);
    return "";
  case kind::boolean:
    return next.bits ? "true" : "false";
  case kind::character:
    return std::string(1, static_cast<char>(next.bits));
  case kind::literal:
  case kind::text:
    return std::string(next.text);
  case kind::pointer:
    return padded(formatted("0x%llx", next.bits));
  default:
    return padded(next.is_floating() ? floating(next.as_double()) : integer(next));
  }
}

void stream_format::manipulate(stream_manipulator manipulator) {
  switch (manipulator) {
  case dec:
  case hex:
  case oct:
    base_ = manipulator;
    break;
  case fixed:
  case scientific:
  case hexfloat:
  case defaultfloat:
    notation_ = manipulator;
    break;
  case showbase:
  case noshowbase:
    shows_base_ = manipulator == showbase;
    break;
  case showpos:
  case noshowpos:
    shows_plus_ = manipulator == showpos;
    break;
  case flush:
  case endl:
    break;
  }
}

std::string stream_format::integer(const value &number) const {
  if (base_ == hex)
    return formatted(shows_base_ ? "0x%llx" : "%llx", number.bits);
  if (base_ == oct)
    return formatted(shows_base_ ? "0%llo" : "%llo", number.bits);
  if (number.type == kind::int32 || number.type == kind::int64)
    return formatted(shows_plus_ ? "%+lld" : "%lld", number.as_signed());
  return formatted(shows_plus_ ? "+%llu" : "%llu", number.bits);
}

std::string stream_format::floating(double number) const {
  if (std::isnan(number))
    return "nan";
  if (number == 0)
    number = 0; // Drops the sign.
  const std::string sign = shows_plus_ && number >= 0 ? "+" : "";
  if (notation_ == hexfloat)
    return sign + formatted("%a", number);

  // Left to choose, it does not print a small number as 0, nor a huge one in full.
  const double magnitude = std::fabs(number);
  const bool is_extreme =
      number != 0 && (magnitude < std::pow(10.0, -std::max(precision_, 4)) / 2 || magnitude >= 1e19);
  if (notation_ == scientific || (notation_ == defaultfloat && is_extreme))
    return sign + formatted("%.*e", precision_, number);

  std::string text = formatted("%.*f", precision_, number);
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.')
      text.pop_back();
  }
  return sign + text;
}

} // namespace sycl::detail::messages
