// Adds what glibc has, and WASI does not.
#pragma once

#include_next <malloc.h>
#include <stdlib.h>

inline void *memalign(size_t alignment, size_t bytes) {
  return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}
