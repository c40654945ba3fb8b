// What the parts of the checker's library share. engine/check drives it, and puts its findings into words.
#pragma once

#include "shadow.hpp"

#define SYCLPAD_IMPORT(result, name, ...)                                                                              \
  [[clang::import_module("check"), clang::import_name(#name)]] result name(__VA_ARGS__) noexcept

namespace check {

// engine/check/library.ts has the same list.
enum class Problem : uint32_t {
  outside_region,
  outside_index,
  outside_variable,
  invalid_pointer,
  race,
  divergence,
  undefined_read,
  freed,
  unordered,
  device_memory,
  host_memory,
  lane,
};

// A work-item by its linear ids. One of a plain range is in group 0, and -1 stands for an id that is not known.
struct Item {
  double group = -1, index = -1;
};

// One problem between two sites, with the details of its first time. All are doubles, for engine/check/library.ts.
struct Report {
  double problem, site, other_site, region;
  double count, use, other_use, other_stamp, used_at;
  // In bytes from the region's start; or an index, the size that it passes, and its dimension.
  double offset, extent, dimension;
  Item item, other_item;
};

namespace engine {
// A stretch of stamps that one command, or the host, used.
struct Span {
  double first, end, is_ordered;
};
SYCLPAD_IMPORT(void, found, const Report *report);
SYCLPAD_IMPORT(void, find_span, double stamp, Span *span);
// Whoever is running should have been ordered after the owner of this stamp.
SYCLPAD_IMPORT(void, conflicted, double stamp);
SYCLPAD_IMPORT(Site, site_at, const char *file, unsigned line, unsigned column);
// Judges an access to ordinary memory. Stores the first and last address around it where the like is harmless.
SYCLPAD_IMPORT(bool, host_access, uintptr_t address, uint32_t bytes, Use use, Site site, uintptr_t *clear);
// See libsycl/check_notes.hpp.
SYCLPAD_IMPORT(void, note_accessor, unsigned command, uintptr_t first, uint32_t discarded_bytes, bool returns_home);
SYCLPAD_IMPORT(void, note_local_accessor, unsigned command, uint32_t offset, uint32_t bytes, uint32_t element_bytes);
[[noreturn]] SYCLPAD_IMPORT(void, out_of_memory, double bytes);
} // namespace engine

// reports.cpp

// The report for this key. `count` is 0 in a new one, whose details the caller fills in.
Report &draft(Problem problem, Site site, Site other_site = 0, const Region *region = nullptr);
void confirm(Report &report);

// regions.cpp

void *allocate(uint64_t bytes, void *old = nullptr);
// The region whose block holds the address.
Region *find_region(uintptr_t address);
Cell *cell_at(const Region &region, uint32_t offset);
// Gives each byte a cell of its own, if that is affordable.
void refine(Region &region);
void reset_local_memory();

// accesses.cpp

struct Access {
  Region &region;
  uint32_t offset;
  uint32_t bytes;
  Use use;
  Site site;
  bool is_narrow = false;
  // One access counts once, however many cells it covers.
  bool has_conflicted = false;
};

// The bytes that a write stores, which repeat. Without them it is taken to change memory.
struct Contents {
  const char *bytes = nullptr;
  uint32_t period = 1;
};

// Gives a cell if all that was read is undefined.
const Cell *share(Access &access);
void write(Access &access, Contents contents, bool is_defined = true);
// The same for a copy, which leaves undefined what was undefined in `source`.
void write(Access &access, Contents contents, const Access &source);
void define(Region &region, uint32_t offset, uint32_t bytes, bool is_defined);
// Reports an access that is outside its region or after its end.
bool is_valid(const Access &access);

// commands.cpp

// For a record from before the running launch, copy or stretch of host code.
bool is_ordered_before(Record record);
void report_unordered(Access &access, Record other, Use other_use);
// A record that stands for both. `older` may be such a one too.
Record join(Record newer, Record older);
struct Pair {
  Record newer, older;
};
const Pair &parts_of(Record joint);

// work_groups.cpp

// For a record of the running launch: whether program order and barriers put it before the holder of `me`.
bool precedes(Record record, Record me, Record group, Record phase);
bool is_other_sub_group(Record record);
// The first record of the running work-group, or of the work-item in a plain range.
Record own_group();
uint32_t own_lane();
Item item_of(Record record);

// synchronization.cpp

// Whether a release that the running work-item has acquired covers the record.
bool is_acquired(Record record, uintptr_t address);
void synchronize_through(uintptr_t address, Use use, bool acquires, bool releases, bool is_narrow);
// These work-items of the group have met at a barrier.
void pool_knowledge(uint32_t first, uint32_t end, bool is_work_group, bool is_wide);
void forget_releases();

} // namespace check

#undef SYCLPAD_IMPORT
