// libc's own would only trap, and a trap cannot say why.
#include "process.hpp"

#include <stdio.h>
#include <stdlib.h>

extern "C" {

[[gnu::weak]] void abort() { __syclpad_process_crash("abort", "the program called abort"); }

[[noreturn, gnu::weak]] void __assert_fail(const char *expression, const char *, int, const char *function) {
  char message[4096];
  snprintf(message, sizeof message, "%s: Assertion `%s' failed.", function, expression);
  __syclpad_process_crash("assertion", message);
}
}
