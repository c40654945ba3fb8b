// The allocations, by address, and their shadow memory.
#include "check.hpp"

#include <stdlib.h>
#include <string.h>

namespace check {

namespace {

// A cell for each byte costs 16 times the memory, so only small regions get them.
constexpr uint32_t largest_refined = 256 << 10;
uint32_t refinable_bytes = 2 << 20;

// In order of address. A freed one stays until its place is taken.
Region **regions;
uint32_t count, capacity;
Region *latest;
// Local memory is one stretch of the table.
uintptr_t local_start;

Region nowhere{0, 0, nullptr, 0, 0, Space::nowhere, 0, 0, false, 0};

uint32_t index_after(uintptr_t address) {
  uint32_t low = 0, high = count;
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (regions[middle]->start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint64_t shadow_bytes(const Region &region) {
  return (region.shift == 0 ? region.size : (uint64_t(region.size) + 3) / 4) * sizeof(Cell);
}

void drop_shadow(Region &region) {
  if (region.cells && region.shift == 0)
    refinable_bytes += region.size;
  free(region.cells);
  region.cells = nullptr;
  region.quick_size = 0;
}

void remove(uint32_t first, uint32_t end) {
  for (uint32_t index = first; index < end; ++index) {
    drop_shadow(*regions[index]);
    free(regions[index]);
  }
  memmove(regions + first, regions + end, (count - end) * sizeof(Region *));
  count -= end - first;
  latest = nullptr;
}

} // namespace

void *allocate(uint64_t bytes, void *old) {
  void *block = bytes < UINT32_MAX ? realloc(old, bytes + 1) : nullptr;
  if (!block)
    engine::out_of_memory(bytes);
  return block;
}

Region *find_region(uintptr_t address) {
  if (latest && address - latest->start < latest->block_size)
    return latest;
  const uint32_t after = index_after(address);
  if (after == 0 || address - regions[after - 1]->start >= regions[after - 1]->block_size)
    return nullptr;
  return latest = regions[after - 1];
}

Cell *cell_at(const Region &region, uint32_t offset) { return region.cells + (offset >> region.shift); }

void refine(Region &region) {
  if (region.shift == 0)
    return;
  region.stays_coarse |= region.size > largest_refined || region.size > refinable_bytes;
  if (region.stays_coarse)
    return;
  refinable_bytes -= region.size;
  Cell *cells = static_cast<Cell *>(allocate(region.size * sizeof(Cell)));
  for (uint32_t byte = 0; byte < region.size; ++byte)
    cells[byte] = region.cells[byte / 4];
  drop_shadow(region);
  region.cells = cells;
  region.shift = 0;
}

void reset_local_memory() {
  if (!local_start)
    return;
  for (uint32_t index = index_after(local_start - 1); index < count && regions[index]->space == Space::local; ++index)
    memset(regions[index]->cells, 0, shadow_bytes(*regions[index]));
}

// Its contents are undefined. It takes the place of the regions that it overlaps.
SYCLPAD_CHECK(Region *, add_region, uintptr_t start, uint32_t size, uint32_t block_size, Space space, uint32_t id) {
  uint32_t first = index_after(start);
  if (first > 0 && start - regions[first - 1]->start < regions[first - 1]->block_size)
    --first;
  remove(first, index_after(start + block_size - 1));
  if (count == capacity)
    regions = static_cast<Region **>(allocate((capacity = 2 * capacity + 64) * sizeof(Region *), regions));

  Region *region = static_cast<Region *>(allocate(sizeof(Region)));
  *region = {start, 0, nullptr, size, block_size, space, id, 2, false, 0};
  if (space != Space::open) {
    region->cells = static_cast<Cell *>(allocate(shadow_bytes(*region)));
    memset(region->cells, 0, shadow_bytes(*region));
    region->quick_size = size / 4 * 4;
  }
  if (space == Space::local && (!local_start || start < local_start))
    local_start = start;
  memmove(regions + first + 1, regions + first, (count++ - first) * sizeof(Region *));
  return regions[first] = region;
}

SYCLPAD_CHECK(void, free_region, Region *region) {
  drop_shadow(*region);
  region->is_freed = true;
  if (region->space == Space::local)
    local_start = 0;
  if (region->space == Space::open || region->space == Space::local) {
    const uint32_t after = index_after(region->start);
    remove(after - 1, after);
  }
}

// The region that a pointer leads into, if it is inside one or just past its end.
SYCLPAD_CHECK(Region *, region_of, uintptr_t pointer) {
  Region *region = find_region(pointer);
  return region && pointer - region->start <= region->size ? region : &nowhere;
}

SYCLPAD_CHECK(uint32_t, id_at, uintptr_t address) {
  const Region *region = find_region(address);
  return region ? region->id : 0;
}

SYCLPAD_CHECK(void, define, Region *region, uint32_t offset, uint32_t bytes, bool is_defined) {
  define(*region, offset, bytes, is_defined);
}

// Gives `written`, and clears it.
SYCLPAD_CHECK(uint32_t, take_written, Region *region) {
  const uint32_t written = region->written;
  region->written = 0;
  return written;
}

} // namespace check
