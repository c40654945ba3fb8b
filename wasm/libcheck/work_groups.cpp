// Hands out the stamps of a launch, and sees that work-items meet at the same barriers.
//
// A work-group takes `stride` stamps for each phase between two of its barriers, one for each work-item, and as many
// again for each round of sub-group barriers within a phase.
#include "check.hpp"

#include <string.h>

namespace check {

namespace {

constexpr uint32_t largest_group = 1024;
// In place of a barrier: the work-item has returned, or it has failed an assertion.
constexpr uint32_t returned = 0, failed = ~0u;

struct Member {
  // Odd for a sub-group's.
  uint32_t barrier;
  Site site;
  uint32_t phase, round;
};

struct {
  bool is_running;
  // 0 for a plain range, and for a kernel without sub-group operations.
  uint32_t group_size, sub_group_size;
  uint32_t stride;
  Stamp end;
} launch;

Member members[largest_group];
uint32_t rounds[largest_group / 4 + 1];
uint32_t phase, lane;
bool is_barrier_wide;

Stamp *group_starts;
uint32_t group_count, group_capacity;

void become(Stamp stamp) {
  if (stamp >= launch.end)
    launch.end += ((stamp - launch.end) | (launch.stride - 1)) + 1;
  now().me = first_of(stamp);
}

void open_phase() {
  now().recent = now().phase = first_of(launch.end);
  become(launch.end);
  ++phase;
  if (launch.sub_group_size)
    memset(rounds, 0, (launch.group_size / launch.sub_group_size + 1) * sizeof(uint32_t));
}

void open_group() {
  if (group_count == group_capacity)
    group_starts = static_cast<Stamp *>(
        allocate((group_capacity = 2 * group_capacity + 64) * uint64_t(sizeof(Stamp)), group_starts));
  group_starts[group_count++] = launch.end;
  open_phase();
  now().group = now().phase;
  reset_local_memory();
}

void switch_to(uint32_t index) {
  const Stamp round = stamp_of(now().phase) + Stamp(members[index].round) * launch.stride;
  lane = index;
  become(round + index);
  if (launch.sub_group_size)
    now().recent = first_of(round + (index & -launch.sub_group_size));
}

// The running work-item is the first to go on from a barrier, at which all of these must be waiting.
void meet(uint32_t index, uint32_t first, uint32_t end) {
  const Member &self = members[index];
  for (uint32_t other = first; other < end; ++other) {
    const Member &member = members[other];
    if (member.barrier == self.barrier || member.barrier == failed)
      continue;
    Report &report = draft(Problem::divergence, self.site, member.barrier == returned ? 0 : member.site);
    if (report.count == 0) {
      report.item = {group_count - 1.0, double(index)};
      report.other_item = {group_count - 1.0, double(other)};
      report.extent = end - first;
      report.dimension = self.barrier % 2;
      for (uint32_t each = first; each < end; ++each)
        report.offset += members[each].barrier == self.barrier;
    }
    return confirm(report);
  }
}

uint32_t sub_group_of(Record record, Record phase) {
  return (uint32_t(stamp_of(record) - stamp_of(phase)) & (launch.stride - 1)) / launch.sub_group_size;
}

} // namespace

bool precedes(Record record, Record me, Record group, Record phase) {
  record &= ~unusual;
  if (record < phase)
    return record >= group;
  if (stamp_of(record) == stamp_of(me))
    return true;
  const auto round_of = [&](Record each) { return (stamp_of(each) - stamp_of(phase)) & -Stamp(launch.stride); };
  return launch.sub_group_size && sub_group_of(record, phase) == sub_group_of(me, phase) &&
         round_of(record) < round_of(me);
}

bool is_other_sub_group(Record record) {
  return launch.sub_group_size && sub_group_of(record, now().phase) != sub_group_of(now().me, now().phase);
}

Record own_group() { return launch.group_size ? now().group : first_of(stamp_of(now().me)); }

uint32_t own_lane() { return lane; }

Item item_of(Record record) {
  const Stamp stamp = stamp_of(record);
  if (!launch.is_running)
    return {};
  if (!launch.group_size)
    return {0, double(stamp - stamp_of(now().launch))};
  uint32_t low = 0, high = group_count;
  while (high - low > 1) {
    const uint32_t middle = (low + high) / 2;
    (group_starts[middle] <= stamp ? low : high) = middle;
  }
  return {double(low), double((stamp - group_starts[low]) & (launch.stride - 1))};
}

// After `enter`. A plain range has a `group_size` of 0, and takes a stamp for each of its `items`.
SYCLPAD_CHECK(void, begin_launch, double items, uint32_t group_size, uint32_t stride, uint32_t sub_group_size) {
  launch = {true, group_size, sub_group_size, stride, stamp_of(now().launch) + (group_size ? 0 : Stamp(items))};
  group_count = lane = 0;
  if (!group_size)
    now().me -= one_stamp;
  forget_releases();
}

// Gives the first stamp that is still free.
SYCLPAD_CHECK(double, end_launch) {
  const Stamp end = launch.end + 1;
  launch = {};
  forget_releases();
  return end;
}

SYCLPAD_CHECK(void, begin_item, uint32_t index) {
  if (index == 0)
    open_group();
  members[index] = {failed, 0, phase, 0};
  switch_to(index);
}

// Barriers count from 2. A work-item that returns arrives at 0.
SYCLPAD_CHECK(void, arrive, uint32_t barrier, Site site) {
  members[lane].barrier = barrier;
  members[lane].site = site;
  is_barrier_wide = now().scope != no_scope && !take_narrow_scope();
}

SYCLPAD_CHECK(void, resume, uint32_t index) {
  Member &self = members[index];
  if (self.barrier % 2 == 0) {
    if (self.phase == phase) {
      meet(index, 0, launch.group_size);
      open_phase();
      pool_knowledge(0, launch.group_size, true, is_barrier_wide);
    }
    self.phase = phase;
    self.round = 0;
  } else {
    const uint32_t first = index & -launch.sub_group_size, full_end = first + launch.sub_group_size;
    const uint32_t end = full_end < launch.group_size ? full_end : launch.group_size;
    uint32_t &round = rounds[index / launch.sub_group_size];
    if (self.round == round) {
      meet(index, first, end);
      ++round;
      pool_knowledge(first, end, false, false);
    }
    self.round = round;
  }
  self.barrier = failed;
  switch_to(index);
}

SYCLPAD_CHECK(void, work_items) { open_phase(); }

SYCLPAD_CHECK(void, work_item, uint32_t linear_id) { become(stamp_of(now().phase) + linear_id); }

} // namespace check
