// The places where libc++, built without exceptions, has lost more than `library_throws.cpp` can bring back.
#include <filesystem>
#include <future>
#include <ios>
#include <mutex>
#include <string>

// These helpers drop their arguments before they abort. They are weak and never inlined, so these take their place.
// The names carry the tag of the library's own build, which its headers give only when exceptions are off.
#define FILESYSTEM_THROWER(paths)                                                                                      \
  asm("_ZNSt3__210filesystem24__throw_filesystem_errorB9nqn220106IJRNS_12basic_stringIcNS_11char_traitsIcEENS_"        \
      "9allocatorIcEEEE" paths "RKNS_10error_codeEEEEvDpOT_")

namespace syclpad::host {

using std::filesystem::filesystem_error;
using std::filesystem::path;

void throw_future_error(std::future_errc) asm("_ZNSt3__220__throw_future_errorB9nqn220106ENS_11future_errcE");
void throw_filesystem_error(std::string &, const std::error_code &) FILESYSTEM_THROWER("");
void throw_filesystem_error(std::string &, const path &, const std::error_code &) FILESYSTEM_THROWER("RKNS0_4pathE");
void throw_filesystem_error(std::string &, const path &, const path &, const std::error_code &)
    FILESYSTEM_THROWER("RKNS0_4pathESB_");

void throw_future_error(std::future_errc code) { throw std::future_error(code); }

void throw_filesystem_error(std::string &what, const std::error_code &code) { throw filesystem_error(what, code); }

void throw_filesystem_error(std::string &what, const path &first, const std::error_code &code) {
  throw filesystem_error(what, first, code);
}

void throw_filesystem_error(std::string &what, const path &first, const path &second, const std::error_code &code) {
  throw filesystem_error(what, first, second, code);
}

} // namespace syclpad::host

// A stream calls this from a handler, and the library's own would swallow the exception. The linker wraps it.
extern "C" void __real__ZNSt3__28ios_base33__set_badbit_and_consider_rethrowEv(std::ios_base *);
extern "C" void __wrap__ZNSt3__28ios_base33__set_badbit_and_consider_rethrowEv(std::ios_base *stream) {
  __real__ZNSt3__28ios_base33__set_badbit_and_consider_rethrowEv(stream);
  if (stream->exceptions() & std::ios_base::badbit)
    throw;
}

// The library's own would never try again after a call that threw.
void std::__call_once(volatile once_flag::_State_type &state, void *argument, void (*function)(void *)) {
  if (state == once_flag::_Complete)
    return;
  function(argument);
  state = once_flag::_Complete;
}
