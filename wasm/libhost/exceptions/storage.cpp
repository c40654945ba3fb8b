#include "../process.hpp"
#include "exception.hpp"

#include <cstdlib>

namespace syclpad::host {
namespace {

struct reserve_slot {
  alignas(std::max_align_t) char bytes[240];
  bool used;
};

reserve_slot reserve[16];

} // namespace

void *allocate_for_exception(std::size_t bytes) noexcept {
  if (void *block = std::malloc(bytes))
    return block;
  for (reserve_slot &slot : reserve) {
    if (!slot.used && bytes <= sizeof slot.bytes) {
      slot.used = true;
      return slot.bytes;
    }
  }
  __syclpad_process_crash("out-of-memory", "out of memory: there is no room even for an exception");
}

void free_for_exception(void *block) noexcept {
  for (reserve_slot &slot : reserve) {
    if (block == slot.bytes) {
      slot.used = false;
      return;
    }
  }
  std::free(block);
}

} // namespace syclpad::host
