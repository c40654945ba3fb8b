// Judges an access against what its cells remember, and leaves it there.
#include "check.hpp"

namespace check {

namespace {

bool is_this_launch(Record record) { return (record & ~unusual) >= now().launch; }

bool is_ordered(Record record, const Access &access) {
  // The runtime orders all that uses a buffer.
  if (!is_this_launch(record))
    return access.region.space == Space::buffer || is_ordered_before(record);
  return precedes(record, now().me, now().group, now().phase) ||
         is_acquired(record, access.region.start + access.offset);
}

void report_conflict(Access &access, Record other, Use other_use, bool knows_item = true) {
  if (!is_this_launch(other))
    return report_unordered(access, other, other_use);
  if (access.has_conflicted)
    return;
  access.has_conflicted = true;
  Report &report = draft(Problem::race, access.site, site_of(other), &access.region);
  if (report.count == 0) {
    report.use = uint32_t(access.use);
    report.other_use = uint32_t(other_use);
    report.offset = access.offset;
    report.other_item = item_of(other);
    if (!knows_item)
      report.other_item.index = -1;
  }
  confirm(report);
}

bool conflicts(const Access &access, Record shared) {
  const Use earlier = shared_use_of(shared);
  if (access.use >= Use::write)
    return true;
  if (earlier != Use::atomic_write && access.use != Use::atomic_write)
    return false;
  if (earlier == Use::read || access.use == Use::read)
    return true;
  // Two atomic operations race if the scope of one does not reach the other.
  return (access.is_narrow || (shared & narrow)) && (shared & ~unusual) < own_group();
}

void judge_shared(Access &access, Record mine, Record shared) {
  for (; is_joint(shared); shared = parts_of(shared).older) {
    const Record newer = parts_of(shared).newer;
    if (newer < now().safe)
      return;
    if (!is_this_launch(newer))
      judge_shared(access, mine, newer);
  }
  if (shared == 0 || !overlap(mine, shared) || !conflicts(access, shared))
    return;
  const Use use = shared_use_of(shared);
  if (!is_ordered(shared, access))
    report_conflict(access, shared, use);
  else if (use == Use::read && (shared & crowded) && (shared & ~unusual) >= now().phase &&
           !is_acquired(shared, access.region.start + access.offset))
    report_conflict(access, shared, use, false);
}

// Of two accesses, the one to remember.
Record keep_shared(const Access &access, Record mine, Record old) {
  if (is_joint(old)) {
    const Record newer = parts_of(old).newer;
    if (newer < now().safe)
      return mine;
    const bool adds_nothing = is_this_launch(newer) && shared_use_of(newer) == access.use;
    return adds_nothing ? old : join(mine, old);
  }
  if (old == 0)
    return mine;
  const Use old_use = shared_use_of(old);
  const bool both_read = access.use == Use::read && old_use == Use::read;
  const bool is_this_phase = (old & ~unusual) >= now().phase;
  if (both_read && is_this_phase && ((old & crowded) || (is_other_sub_group(old) && !is_ordered(old, access))))
    return mine | crowded;
  if (is_ordered(old, access)) {
    if (access.use == Use::atomic_read && old_use != Use::atomic_read && is_this_phase)
      return old;
    return stamp_of(old) == stamp_of(mine) && old_use == access.use ? mine & (old | ~untouched_bytes) : mine;
  }
  if (!is_this_launch(old))
    return join(mine, old);
  return old_use == Use::atomic_read && access.use != Use::atomic_read ? mine : old;
}

// Calls `visit(cell, untouched bytes, offset within the access, bytes)`.
template <typename Visit> void for_each_cell(const Access &access, Visit visit) {
  Region &region = access.region;
  const uint32_t end = access.offset + access.bytes;
  if (access.offset % 4 != 0 || (end % 4 != 0 && end != region.size))
    refine(region);
  const uint32_t width = 1u << region.shift;
  for (uint32_t offset = access.offset; offset < end;) {
    const uint32_t within = offset & (width - 1), room = width - within,
                   bytes = end - offset < room ? end - offset : room;
    const bool is_whole = within == 0 && (bytes == width || end == region.size);
    visit(*cell_at(region, offset), is_whole ? 0 : untouched_bytes & ~(((1u << bytes) - 1) << within),
          offset - access.offset, bytes);
    offset += bytes;
  }
}

bool is_undefined(const Cell &cell) { return cell.write == 0 || (cell.write & undefined); }

bool changes_nothing(const Access &access, Contents contents, uint32_t within, uint32_t bytes) {
  const char *memory = reinterpret_cast<const char *>(access.region.start + access.offset);
  for (uint32_t byte = within; contents.bytes && byte < within + bytes; ++byte)
    if (memory[byte] != contents.bytes[byte % contents.period])
      return false;
  return contents.bytes;
}

template <typename IsDefined> void write_cells(Access &access, Contents contents, IsDefined defines) {
  for_each_cell(access, [&](Cell &cell, Record untouched, uint32_t within, uint32_t bytes) {
    const bool is_defined = defines(within, bytes);
    if (is_defined && !untouched && write_quickly(cell, access.site))
      return;
    Record mine = record_at(access.site) | untouched;
    const bool clashes = cell.write != 0 && overlap(mine, cell.write) && !is_ordered(cell.write, access);
    // Whoever read in between has been judged against the first of two equal writes.
    const bool repeats =
        clashes && ((!is_defined && is_undefined(cell)) || changes_nothing(access, contents, within, bytes));
    if (clashes && !repeats)
      report_conflict(access, cell.write, Use::write);
    if (!repeats)
      judge_shared(access, mine, cell.shared);

    if (!is_defined && (!untouched || is_undefined(cell)))
      mine |= undefined | unusual;
    if (is_mine(cell.write & ~unusual))
      mine &= cell.write | ~untouched_bytes;
    cell.write = mine;
    if (!untouched)
      cell.shared = 0;
    else if (cell.shared)
      cell.shared |= unusual;
  });
  access.region.written = access.site + 1;
}

} // namespace

const Cell *share(Access &access) {
  const Cell *undefined_cell = nullptr;
  bool has_defined = false;
  for_each_cell(access, [&](Cell &cell, Record untouched, uint32_t, uint32_t) {
    const bool is_plain = access.use == Use::read;
    if (is_plain && (was_just_read(cell) || (!untouched && read_quickly(cell, access.site)))) {
      has_defined = true;
      return;
    }
    Record mine =
        record_at(access.site) | untouched | uint32_t(access.use) << use_shift | (access.is_narrow ? narrow : 0);
    const bool clashes = cell.write != 0 && overlap(mine, cell.write) && !is_ordered(cell.write, access);
    if (clashes)
      report_conflict(access, cell.write, Use::write);
    judge_shared(access, mine, cell.shared);
    if (is_undefined(cell))
      undefined_cell = &cell;
    else
      has_defined = true;

    // Only a verdict that holds for the whole phase may spare other reads theirs.
    const bool vouches =
        is_plain && !clashes && !is_undefined(cell) && (is_settled(cell.write) || !is_this_launch(cell.write));
    cell.shared = keep_shared(access, vouches ? mine : mine | unusual, cell.shared);
  });
  return has_defined ? nullptr : undefined_cell;
}

void write(Access &access, Contents contents, bool is_defined) {
  write_cells(access, contents, [=](uint32_t, uint32_t) { return is_defined; });
}

void write(Access &access, Contents contents, const Access &source) {
  // A move within one region would read the cells that it has just written.
  const bool overlaps = &access.region == &source.region && access.offset - source.offset < access.bytes;
  write_cells(access, contents, [&](uint32_t within, uint32_t bytes) {
    const Cell *last = cell_at(source.region, source.offset + within + bytes - 1);
    for (const Cell *cell = cell_at(source.region, source.offset + within); cell <= last; ++cell)
      if (overlaps || !is_undefined(*cell))
        return true;
    return false;
  });
}

void define(Region &region, uint32_t offset, uint32_t bytes, bool is_defined) {
  for_each_cell({region, offset, bytes, Use::write, 0}, [&](Cell &cell, Record untouched, uint32_t, uint32_t) {
    if (is_defined)
      cell.write = cell.write == 0 ? primordial : cell.write & ~(undefined | unusual);
    else if (!untouched)
      cell = {0, 0};
  });
}

bool is_valid(const Access &access) {
  const Region &region = access.region;
  const bool is_inside = access.offset <= region.size && access.bytes <= region.size - access.offset;
  if (is_inside && !region.is_freed)
    return true;
  Report &report = draft(region.is_freed ? Problem::freed : Problem::outside_region, access.site, 0, &region);
  if (report.count == 0) {
    report.use = uint32_t(access.use);
    report.offset = int32_t(access.offset);
    report.extent = access.bytes;
  }
  confirm(report);
  return false;
}

} // namespace check
