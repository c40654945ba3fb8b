// libc's own sbrk fails in silence, and a program that does not look at what malloc gives would go on for ever.
#include <errno.h>
#include <stdint.h>
#include <unistd.h>

#include "process.hpp"

// The allocator asks only for whole pages, and never gives any back.
extern "C" void *sbrk(intptr_t increment) {
  constexpr uintptr_t page_bytes = 1 << 16;
  const uintptr_t pages_before = __builtin_wasm_memory_grow(0, uintptr_t(increment) / page_bytes);
  if (pages_before != UINTPTR_MAX)
    return reinterpret_cast<void *>(pages_before * page_bytes);
  __syclpad_process_note_full_heap();
  errno = ENOMEM;
  return reinterpret_cast<void *>(-1);
}
