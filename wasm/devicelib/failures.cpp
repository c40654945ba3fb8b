// How a work-item fails. The host reports the failure and ends the program once the launch is over.
#include <sycl/detail/messages.hpp>

using sycl::detail::messages::fail;
using sycl::detail::messages::failure_kind;

extern "C" {

[[noreturn, gnu::always_inline]] void __assert_fail(const char *expression, const char *file, int line,
                                                    const char *function) {
  fail(failure_kind::assertion, file, line, 0, function, expression);
}

[[gnu::noreturn, gnu::always_inline]] void abort() { fail(failure_kind::abort, nullptr, 0, 0); }

// The device link turns every trap into a call to this.
[[noreturn, gnu::always_inline]] void __syclpad_trap(const char *file, int line, int column) {
  fail(failure_kind::trap, file, line, column);
}
}
