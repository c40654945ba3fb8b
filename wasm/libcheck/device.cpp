// The slow paths of kernels, and the work of copy and fill commands.
#include "check.hpp"

namespace check {

namespace {

constexpr uintptr_t null_page_end = 0x10000;

// Calls `judge` with an access that has cells. Gives whether the kernel may touch the memory.
template <typename Judge>
bool admit(uintptr_t address, Region *region, uint32_t bytes, Use use, Site site, Judge judge) {
  // Its index has been reported.
  if (address == zeros || address == sink)
    return false;
  if (region->space == Space::nowhere)
    region = find_region(address);
  if (!region) {
    const uint64_t memory_end = uint64_t(__builtin_wasm_memory_size(0)) << 16;
    const bool exists = address >= null_page_end && uint64_t(address) + bytes <= memory_end;
    Report &report = draft(exists ? Problem::host_memory : Problem::invalid_pointer, site);
    if (report.count == 0) {
      report.use = uint32_t(use);
      report.offset = address;
    }
    confirm(report);
    return exists && use == Use::read;
  }
  Access access{*region, address - region->start, bytes, use, site};
  if (!is_valid(access))
    return region->is_freed && access.offset < region->size && bytes <= region->size - access.offset;
  if (region->cells)
    judge(access);
  return true;
}

Doubt doubt_about(const Access &access, const Cell *undefined_cell) {
  if (!undefined_cell || access.has_conflicted)
    return 0;
  Report &report = draft(Problem::undefined_read, access.site, site_of(undefined_cell->write), &access.region);
  if (report.count == 0) {
    report.offset = access.offset;
    report.other_stamp = stamp_of(undefined_cell->write);
    report.item = item_of(now().me);
  }
  return reinterpret_cast<Doubt>(&report);
}

Contents contents_at(uintptr_t address, uint32_t period) { return {reinterpret_cast<const char *>(address), period}; }

} // namespace

SYCLPAD_CHECK(uint64_t, read, uintptr_t address, Region *region, uint32_t bytes, Site site, uint32_t is_used) {
  Doubt doubt = 0;
  if (!admit(address, region, bytes, Use::read, site,
             [&](Access &access) { doubt = doubt_about(access, share(access)); }))
    return zeros;
  if (doubt && is_used)
    __syclpad_check_use(doubt, site);
  return uint64_t(doubt) << 32 | address;
}

SYCLPAD_CHECK(uintptr_t, write, uintptr_t address, Region *region, uint32_t bytes, Site site, uint64_t value,
              Doubt doubt) {
  const Contents contents{bytes <= sizeof value ? reinterpret_cast<const char *>(&value) : nullptr, sizeof value};
  const auto judge = [&](Access &access) { write(access, contents, !doubt); };
  return admit(address, region, bytes, Use::write, site, judge) ? address : sink;
}

SYCLPAD_CHECK(uintptr_t, atomic, uintptr_t address, Region *region, uint32_t bytes, Site site, Use use, uint32_t traits,
              bool is_narrow) {
  const auto judge = [&](Access &access) {
    access.is_narrow = is_narrow;
    // Before the access is judged, since whoever released the object may have set it up too.
    synchronize_through(address, Use::atomic_read, traits & trait::acquires, false, is_narrow);
    const Cell *undefined_cell = share(access);
    if (const Doubt doubt = traits & trait::uses_value ? doubt_about(access, undefined_cell) : 0)
      __syclpad_check_use(doubt, site);
    if (use != Use::atomic_write)
      return;
    if (undefined_cell)
      define(access.region, access.offset, bytes, true);
    access.region.written = site + 1;
    synchronize_through(address, use, false, traits & trait::releases, is_narrow);
  };
  return admit(address, region, bytes, use, site, judge) ? address : sink;
}

// These give the number of bytes that may be moved. A side without a region is not judged.
SYCLPAD_CHECK(uint32_t, copy, uintptr_t to, Region *target, uintptr_t from, Region *source, uint32_t bytes, Site site) {
  if (bytes == 0)
    return 0;
  bool is_admitted = true, is_written = false;
  const auto write_side = [&](auto judge) {
    is_written = true;
    is_admitted = !target || admit(to, target, bytes, Use::write, site, judge);
  };
  const auto read_side = [&](Access &reading) {
    share(reading);
    write_side([&](Access &access) { write(access, contents_at(from, bytes), reading); });
  };
  if (source && !admit(from, source, bytes, Use::read, site, read_side))
    return 0;
  if (!is_written)
    write_side([&](Access &access) { write(access, contents_at(from, bytes)); });
  return is_admitted ? bytes : 0;
}

SYCLPAD_CHECK(uint32_t, fill, uintptr_t to, Region *target, uint32_t bytes, Site site, uintptr_t pattern,
              uint32_t period) {
  const auto judge = [&](Access &access) { write(access, contents_at(pattern, period)); };
  return bytes > 0 && admit(to, target, bytes, Use::write, site, judge) ? bytes : 0;
}

SYCLPAD_CHECK(uint32_t, set, uintptr_t to, Region *target, uint32_t bytes, Site site, uint32_t byte) {
  return __syclpad_check_fill(to, target, bytes, site, reinterpret_cast<uintptr_t>(&byte), 1);
}

} // namespace check
