// What a checked kernel does before each access. This is inlined into it, and libcheck has the slow paths.
#include "../libcheck/shadow.hpp"

using namespace check;

#define SYCLPAD_PROBE(result, name, ...)                                                                               \
  extern "C" [[gnu::always_inline]] result __syclpad_probe_##name(__VA_ARGS__) noexcept

namespace {

// The cells of one or two whole words, or null.
[[gnu::always_inline]] Cell *cells_of(uintptr_t address, const Region *region, uint32_t bytes) {
  const uint32_t offset = address - region->start;
  if ((bytes != 4 && bytes != 8) || offset >= region->quick_size || offset + bytes > region->quick_size)
    return nullptr;
  Cell *cells = region->cells + offset / 4;
  __builtin_assume(cells != nullptr);
  return cells;
}

[[gnu::always_inline]] uint64_t read(uintptr_t address, Region *region, uint32_t bytes, Site site, bool is_used) {
  if (Cell *cells = cells_of(address, region, bytes)) [[likely]] {
    if (was_just_read(cells[0]) && (bytes == 4 || was_just_read(cells[1])))
      return address;
    if (read_quickly(cells[0], site) && (bytes == 4 || read_quickly(cells[1], site))) [[likely]]
      return address;
  }
  return __syclpad_check_read(address, region, bytes, site, is_used);
}

} // namespace

SYCLPAD_PROBE(uintptr_t, read, uintptr_t address, Region *region, uint32_t bytes, Site site) {
  return read(address, region, bytes, site, true);
}

// For a value that may only be copied.
SYCLPAD_PROBE(uint64_t, fetch, uintptr_t address, Region *region, uint32_t bytes, Site site) {
  return read(address, region, bytes, site, false);
}

SYCLPAD_PROBE(uintptr_t, write, uintptr_t address, Region *region, uint32_t bytes, Site site, uint64_t value,
              Doubt doubt) {
  Cell *cells = cells_of(address, region, bytes);
  if (cells && !doubt && write_quickly(cells[0], site) && (bytes == 4 || write_quickly(cells[1], site))) [[likely]] {
    region->written = site + 1;
    return address;
  }
  return __syclpad_check_write(address, region, bytes, site, value, doubt);
}

SYCLPAD_PROBE(uintptr_t, atomic, uintptr_t address, Region *region, uint32_t bytes, Site site, Use use,
              uint32_t traits) {
  const bool is_narrow = take_narrow_scope(), is_local = region->space == Space::local;
  const Cell *cells = cells_of(address, region, bytes);
  if (cells && !(traits & trait::releases) && !now().has_released && update_quickly(cells[0], is_narrow, is_local) &&
      (bytes == 4 || update_quickly(cells[1], is_narrow, is_local))) [[likely]]
    return address;
  return __syclpad_check_atomic(address, region, bytes, site, use, traits, is_narrow);
}

SYCLPAD_PROBE(void, use, Doubt doubt, Site site) {
  if (doubt) [[unlikely]]
    __syclpad_check_use(doubt, site);
}

SYCLPAD_PROBE(void, index, uint32_t index, uint32_t size, int dimension, uintptr_t root, Site site, Use use) {
  if (index >= size) [[unlikely]]
    __syclpad_check_index(index, size, dimension, root, site, use);
}

SYCLPAD_PROBE(void, variable, uint32_t is_outside, int32_t offset, uint32_t size, Site site, Use use) {
  if (is_outside) [[unlikely]]
    __syclpad_check_variable(offset, size, site, use);
}

SYCLPAD_PROBE(void, scope, uint32_t scope) { now().scope = scope; }

// The work-items of a plain range run in the order of their ids.
SYCLPAD_PROBE(void, next_item) { now().me = (now().me & ~releases) + one_stamp; }
