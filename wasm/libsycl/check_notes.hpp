// What the checker wants to know of a command group, and the runtime does not. Only a checked program defines these.
#pragma once

#include <cstddef>

extern "C" {
// `command` is 0 for a placeholder or a host accessor. `returns_home`: the buffer will write to its host memory.
[[gnu::weak]] void __syclpad_check_note_accessor(unsigned command, const void *first, std::size_t discarded_bytes,
                                                 bool returns_home) noexcept;
[[gnu::weak]] void __syclpad_check_note_local_accessor(unsigned command, std::size_t offset, std::size_t bytes,
                                                       std::size_t element_bytes) noexcept;
}
