// The text of a printf in a kernel. Arguments come with their types, so `%ld` prints all of a 64-bit integer although
// long has 32 bits here, and an argument that does not suit its conversion is pointed out.
#include "message_value.hpp"

#include <cstdlib>

namespace sycl::detail::messages {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// `prefix` is the percent sign with the flags, width and precision.
std::string convert(const std::string &prefix, std::string_view length, char conversion, const value &argument) {
  const auto as = [&](const char *size, auto converted) {
    return formatted((prefix + size + conversion).c_str(), converted);
  };
  const bool is_integer = !argument.is_floating() && !argument.is_string();

  if (is_one_of(conversion, "aAeEfFgG") && argument.is_floating())
    return as("", argument.as_double());
  if (conversion == 's' && argument.is_string())
    return as("", std::string(argument.text).c_str());
  if (conversion == 'p' && !argument.is_floating())
    return as("", reinterpret_cast<const void *>(static_cast<std::size_t>(argument.bits)));
  if (conversion == 'c' && is_integer)
    return as("", static_cast<int>(argument.bits));
  if (is_one_of(conversion, "diouxX") && is_integer) {
    if (length == "h" || length == "hh")
      return as(length == "h" ? "h" : "hh", static_cast<int>(argument.bits));
    // A size_t or unsigned long would have had the room to be positive for %ld.
    const bool is_signed = is_one_of(conversion, "di") && (length.empty() || argument.type != kind::uint32);
    return is_signed ? as("ll", argument.as_signed()) : as("ll", argument.bits);
  }
  return formatted("<wrong argument for %%%c>", conversion);
}

} // namespace

std::string printf_text(std::string_view format, const std::vector<value> &arguments) {
  const auto take_while = [&](std::string_view set) {
    const std::string_view taken = format.substr(0, format.find_first_not_of(set));
    format.remove_prefix(taken.size());
    return taken;
  };

  std::string text;
  auto next = arguments.begin();
  for (std::size_t percent; (percent = format.find('%')) != std::string_view::npos;) {
    text += format.substr(0, percent);
    format.remove_prefix(percent + 1);

    std::string prefix = "%";
    for (const char c : take_while("-+ #0123456789.*")) {
      if (c != '*')
        prefix += c;
      else if (next != arguments.end())
        prefix += std::to_string(next++->as_signed());
    }
    // OpenCL's %v4f prints the lanes of a vector, which arrive as separate arguments.
    const int lanes = take_while("v").empty() ? 1 : std::atoi(std::string(take_while("0123456789")).c_str());
    const std::string_view length = take_while("hljztL");
    if (format.empty())
      break;
    const char conversion = format.front();
    format.remove_prefix(1);

    if (conversion == '%') {
      text += '%';
      continue;
    }
    for (int lane = 0; lane < lanes; ++lane) {
      if (lane > 0)
        text += ',';
      text += next == arguments.end() ? formatted("<no argument for %%%c>", conversion)
                                      : convert(prefix, length, conversion, *next++);
    }
  }
  return text += format;
}

} // namespace sycl::detail::messages
