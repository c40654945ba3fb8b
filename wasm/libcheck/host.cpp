// The probes of host code.
#include "check.hpp"

#include <string.h>

namespace check {

// A line of the user's, as engine/compile/check/host-probes.ts lays it out.
struct Place {
  Site site;
  const char *file;
  unsigned line, column;
};

// The user's latest call, which answers for the library code that it runs.
extern "C" {
Place *__syclpad_check_caller;
}

namespace {

// Stretches of ordinary memory that no command has a claim on, for reads and for writes: the first and last address.
constexpr uint32_t remembered = 8;
uintptr_t clear[2][remembered][2];
uint32_t clear_count[2];

Site site_at(Place *place) {
  if (!place && !(place = __syclpad_check_caller))
    return 0;
  if (!place->site)
    place->site = engine::site_at(place->file, place->line, place->column);
  return place->site;
}

void touch_ordinary(uintptr_t address, uint32_t bytes, Use use, Place *place) {
  auto &stretches = clear[use != Use::read];
  uint32_t &count = clear_count[use != Use::read];
  for (uint32_t index = 0; index < count && index < remembered; ++index)
    if (address >= stretches[index][0] && address + (bytes - 1) <= stretches[index][1])
      return;
  if (engine::host_access(address, bytes, use, site_at(place), stretches[count % remembered]))
    ++count;
}

void touch_region(Region &region, uintptr_t address, uint32_t bytes, Use use, Place *place) {
  Access access{region, address - region.start, bytes, use, site_at(place)};
  if (region.space == Space::device_usm && !region.is_freed) {
    Report &report = draft(Problem::device_memory, access.site, 0, &region);
    if (report.count == 0) {
      report.use = uint32_t(use);
      report.offset = int32_t(access.offset);
    }
    confirm(report);
    if (use == Use::write && access.offset < region.size && bytes <= region.size - access.offset)
      define(region, access.offset, bytes, true);
  } else if (!is_valid(access)) {
    return;
  } else if (region.space == Space::buffer) {
    if (use == Use::write)
      define(region, access.offset, bytes, true);
  } else if (use == Use::write) {
    write(access, {});
  } else {
    share(access);
  }
}

} // namespace

// `root` is the pointer that the address was computed from.
SYCLPAD_CHECK(void, host, uintptr_t address, uintptr_t root, uint32_t bytes, Use use, Place *place) {
  if (bytes == 0)
    return;
  Region *region = find_region(root);
  if (root != address && (!region || root - region->start > region->size))
    region = find_region(address);
  if (!region)
    touch_ordinary(address, bytes, use, place);
  else if (region->space != Space::open)
    touch_region(*region, address, bytes, use, place);
}

SYCLPAD_CHECK(void, host_text, const char *text, uint32_t limit, Place *place) {
  if (text && limit > 0) {
    const uintptr_t address = reinterpret_cast<uintptr_t>(text);
    const uint32_t length = strnlen(text, limit);
    __syclpad_check_host(address, address, length < limit ? length + 1 : length, Use::read, place);
  }
}

// Code without probes is given the pointer, and may write as many bytes as it likes.
SYCLPAD_CHECK(void, host_escape, uintptr_t address, uint32_t most_bytes) {
  Region *region = find_region(address);
  if (!region || !region->cells || address - region->start >= region->size)
    return;
  const uint32_t offset = address - region->start, rest = region->size - offset;
  define(*region, offset, most_bytes < rest ? most_bytes : rest, true);
}

// Gives the bytes that are still to be judged: none, once an index has been reported.
SYCLPAD_CHECK(uint32_t, host_index, uint32_t bytes, uint32_t index, uint32_t size, int dimension, uintptr_t root,
              Use use, Place *place) {
  if (index >= size)
    __syclpad_check_index(index, size, dimension, root, site_at(place), use);
  return index < size ? bytes : 0;
}

// Judges sycl::free as a write to the whole region.
SYCLPAD_CHECK(void, host_free, Region *region) {
  Access access{*region, 0, region->size, Use::free, site_at(nullptr)};
  if (now().safe < now().launch)
    write(access, {});
}

SYCLPAD_CHECK(void, note_accessor, unsigned command, uintptr_t first, uint32_t discarded_bytes, bool returns_home) {
  engine::note_accessor(command, first, discarded_bytes, returns_home);
}

SYCLPAD_CHECK(void, note_local_accessor, unsigned command, uint32_t offset, uint32_t bytes, uint32_t element_bytes) {
  engine::note_local_accessor(command, offset, bytes, element_bytes);
}

SYCLPAD_CHECK(Site, calling_site) { return site_at(nullptr); }

SYCLPAD_CHECK(void, forget_clear_memory) { clear_count[0] = clear_count[1] = 0; }

} // namespace check
