// The shadow memory, and the fast paths through it that kernels carry with them.
#pragma once

#include "record.hpp"

// A function that kernels, host code or engine/check may call.
#define SYCLPAD_CHECK(result, name, ...)                                                                               \
  extern "C" [[clang::export_name("__syclpad_check_" #name)]] result __syclpad_check_##name(__VA_ARGS__) noexcept

namespace check {

// What is known of one word, or of one byte in a region that has been refined.
struct Cell {
  // The last plain write, or 0.
  Record write;
  // A read or an atomic operation since then: the one that the fewest later accesses are ordered after.
  Record shared;
};

// engine/check/library.ts has the same list.
enum class Space : uint32_t { open, device_usm, visible_usm, buffer, local, nowhere };

// An allocation, or one variable or accessor in local memory. An open one is only checked for its bounds.
struct Region {
  uintptr_t start;
  // The fast paths serve the offsets below this.
  uint32_t quick_size;
  Cell *cells;
  uint32_t size;
  // With the padding after it.
  uint32_t block_size;
  Space space;
  uint32_t id;
  // Of the bytes in a cell.
  uint32_t shift;
  bool is_freed;
  // The site of a command's latest write, plus one.
  uint32_t written;
  // It could not be refined, and so has records of parts of words.
  bool stays_coarse = false;
};

// Who is running. The bounds are records, and rise in the order safe, launch, group, phase, recent.
struct Now {
  Record me;
  // A read from here on vouches for one of mine: the start of the phase, or of my sub-group's share of it.
  int64_t recent;
  // All before this happened before me.
  Record safe;
  Record launch;
  Record group;
  // The work-group's last barrier.
  Record phase;
  // Of the next atomic operation, fence or barrier.
  uint32_t scope;
  // In this launch.
  bool has_released;
};

// A kernel's module has no data, so these lie at the far end of the program's stack. engine/check/abi.ts has the last
// two as well: a bad read is sent to the zeros, and a bad write to the sink.
inline Now &now() { return *reinterpret_cast<Now *>(0x1000); }
inline constexpr uintptr_t zeros = 0x2000, sink = 0x3000;
// As sycl::memory_scope counts.
inline constexpr uint32_t device_scope = 3, no_scope = 5;

inline Record record_at(Site site) { return now().me | site << site_shift; }
inline bool is_mine(Record record) { return (record ^ now().me) < one_stamp; }
inline bool is_settled(Record record) { return record < now().safe || (record >= now().group && record < now().phase); }
inline bool was_just_read(const Cell &cell) { return int64_t(cell.shared) >= now().recent; }

// Each gives false if the slow path must decide.
inline bool read_quickly(Cell &cell, Site site) {
  if (is_mine(cell.write))
    return true;
  if (cell.write == 0 || !is_settled(cell.write))
    return false;
  if (!is_settled(cell.shared))
    return was_just_read(cell) || (cell.shared >= now().launch && cell.shared < now().group);
  cell.shared = record_at(site);
  return true;
}

inline bool write_quickly(Cell &cell, Site site) {
  if (!is_settled(cell.write) && !is_mine(cell.write))
    return false;
  if (!is_settled(cell.shared) && !(is_mine(cell.shared) && !(cell.shared & crowded)))
    return false;
  cell = {record_at(site), 0};
  return true;
}

// Another atomic update in this phase, or in an earlier group, stands for this one.
inline bool update_quickly(const Cell &cell, bool is_narrow, bool is_local) {
  const Record shared = cell.shared & ~unusual;
  const bool is_alike = shared_use_of(shared) == Use::atomic_write && shared >= now().launch && !is_settled(shared);
  return is_alike && cell.write != 0 && is_settled(cell.write) && (is_local || !(is_narrow || (shared & narrow)));
}

// Whether the scope that was last stated is no wider than a work-group. It holds for one operation.
inline bool take_narrow_scope() {
  const bool is_narrow = now().scope < device_scope;
  now().scope = no_scope;
  return is_narrow;
}

// What an atomic operation or a fence does besides, as engine/compile/check/access-probes.ts says it.
namespace trait {
inline constexpr uint32_t uses_value = 1, acquires = 2, releases = 4;
}

// A read of undefined bytes, which is a finding only once the value is used. 0 stands for a defined value.
using Doubt = uint32_t;

} // namespace check

// The slow paths. Each gives the address to use; a read has its doubt in the upper half.
extern "C" {
uint64_t __syclpad_check_read(uintptr_t, check::Region *, uint32_t bytes, check::Site, uint32_t is_used) noexcept;
uintptr_t __syclpad_check_write(uintptr_t, check::Region *, uint32_t bytes, check::Site, uint64_t value,
                                check::Doubt) noexcept;
uintptr_t __syclpad_check_atomic(uintptr_t, check::Region *, uint32_t bytes, check::Site, check::Use, uint32_t traits,
                                 bool is_narrow) noexcept;
void __syclpad_check_use(check::Doubt, check::Site) noexcept;
void __syclpad_check_index(uint32_t index, uint32_t size, int dimension, uintptr_t root, check::Site,
                           check::Use) noexcept;
void __syclpad_check_variable(int32_t offset, uint32_t size, check::Site, check::Use) noexcept;
}
