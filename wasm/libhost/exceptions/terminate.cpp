// Says which exception ended the program, and where it was thrown.
#include "../process.hpp"
#include "exception.hpp"

#include <cstdio>
#include <cstring>
#include <cxxabi.h>
#include <exception>
#include <new>

namespace syclpad::host {
namespace {

// Leaves out libc++'s inline namespace, which the user never wrote.
const char *readable_name(const std::type_info &type) {
  char *name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (!name)
    return type.name();
  constexpr char hidden[] = "__2::";
  constexpr std::size_t length = sizeof hidden - 1;
  while (char *found = std::strstr(name, hidden))
    std::memmove(found, found + length, std::strlen(found + length) + 1);
  return name;
}

const char *text_of(flight &thrown) {
  if (catches(typeid(std::exception), thrown))
    return static_cast<const std::exception *>(thrown.adjusted)->what();
  return catches(typeid(const char *), thrown) ? static_cast<const char *>(thrown.adjusted) : nullptr;
}

[[noreturn]] void report_termination() {
  // An exception that runs into `noexcept` gets here without having been caught.
  flight *thrown = uncaught_flights ? uncaught_flights : caught_flights;
  if (!thrown)
    __syclpad_process_crash("abort", "std::terminate was called without an active exception");
  if (catches(typeid(std::bad_alloc), *thrown))
    __syclpad_process_crash("out-of-memory",
                            "uncaught exception of type std::bad_alloc: a program has 4 GiB of memory in all, and "
                            "less than 2 GiB for one allocation",
                            thrown->exception);

  // Not on the heap, which may be full or damaged.
  static char message[16384];
  const char *circumstance = thrown == uncaught_flights ? ", leaving a destructor or a noexcept function" : "";
  const char *text = text_of(*thrown);
  std::snprintf(message, sizeof message, "uncaught exception of type %s%s%s%s", readable_name(*thrown->exception->type),
                circumstance, text ? ": " : "", text ? text : "");
  __syclpad_process_crash("uncaught-exception", message, thrown->exception);
}

[[gnu::constructor(101)]] void install_terminate_handler() { std::set_terminate(report_termination); }

} // namespace

// The process calls this when an exception has come out of the program.
[[clang::export_name("__syclpad_uncaught_exception")]] void terminate_for_uncaught_exception() {
  abi::__cxa_begin_catch(uncaught_flights);
  std::terminate();
}

} // namespace syclpad::host
