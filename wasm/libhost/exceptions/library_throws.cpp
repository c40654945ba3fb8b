// The sysroot's libc++ and libc++abi were built without exceptions. Wherever they should throw, they call an abort
// function with a message that names the exception, so replacing those functions brings every such throw back. Wasm
// unwinds through the library's frames all the same, though it runs no destructor there.
#include "../process.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ios>
#include <new>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <typeinfo>

namespace syclpad::host {
namespace {

template <typename Exception> void throw_plain(std::va_list) { throw Exception(); }

template <typename Exception> void throw_with_message(std::va_list arguments) {
  throw Exception(va_arg(arguments, const char *));
}

void throw_system_error(std::va_list arguments) {
  const int code = va_arg(arguments, int);
  throw std::system_error(code, std::generic_category(), va_arg(arguments, const char *));
}

constexpr struct {
  std::string_view name;
  void (*raise)(std::va_list);
} exceptions[] = {
    {"bad_alloc", throw_plain<std::bad_alloc>},
    {"bad_array_new_length", throw_plain<std::bad_array_new_length>},
    {"bad_cast", throw_plain<std::bad_cast>},
    {"invalid_argument", throw_with_message<std::invalid_argument>},
    {"ios_base::failure", throw_with_message<std::ios_base::failure>},
    {"length_error", throw_with_message<std::length_error>},
    {"out_of_range", throw_with_message<std::out_of_range>},
    {"overflow_error", throw_with_message<std::overflow_error>},
    {"runtime_error", throw_with_message<std::runtime_error>},
    {"system_error", throw_system_error},
};

[[noreturn]] void throw_or_crash(const char *format, std::va_list arguments) {
  if (const char *rest = std::strstr(format, " was thrown in -fno-exceptions mode"))
    for (const auto &[name, raise] : exceptions)
      if (name == std::string_view(format, rest - format))
        raise(arguments);
  char message[1024];
  std::vsnprintf(message, sizeof message, format, arguments);
  __syclpad_process_crash("abort", message);
}

} // namespace

// By its symbol, since libc++ declares it noexcept.
[[noreturn]] void verbose_abort(const char *format, ...) asm("_ZNSt3__222__libcpp_verbose_abortEPKcz");

void verbose_abort(const char *format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  throw_or_crash(format, arguments);
}

extern "C" {

[[noreturn, gnu::alias("_ZNSt3__222__libcpp_verbose_abortEPKcz")]] void __abort_message(const char *format, ...);

// Compiled code calls these, and libc++abi's would terminate.
[[noreturn]] void __cxa_bad_cast() { throw std::bad_cast(); }
[[noreturn]] void __cxa_bad_typeid() { throw std::bad_typeid(); }
[[noreturn]] void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }
}

} // namespace syclpad::host
