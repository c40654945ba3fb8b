// Order within a launch that comes from releases and acquisitions: locks, flags and counters.
//
// A vector clock for each work-item would cost too much. Instead every release goes into a log, and a work-item knows
// a length of that log and a small hashed set of atomic objects. A collision can only hide a race.
#include "check.hpp"

#include <string.h>

namespace check {

namespace {

struct Knowledge {
  uint32_t releases;
  uint64_t objects;

  void learn(const Knowledge &other) {
    releases = releases > other.releases ? releases : other.releases;
    objects |= other.objects;
  }
};

struct Release {
  Record me, group, phase;
  // The objects through which it has been published.
  uint64_t objects;
  bool is_narrow;
};

struct Agent {
  Record owner;
  // What it has acquired, and what a fence would acquire.
  Knowledge known, seen;
  // The release, counting from 1, that its atomic writes publish since a fence.
  uint32_t fence;
};

// In the order of their groups. Once it is full, all later accesses count as released.
constexpr uint32_t longest_log = 1 << 18;
Release *log;
uint32_t length, capacity;

constexpr uint32_t object_slots = 1024;
Knowledge objects[object_slots];
Agent agents[1024];

uint32_t slot_of(uintptr_t address) { return address / 4 * 0x9e3779b1u >> 22; }
uint64_t bit_of(uintptr_t address) { return uint64_t(1) << slot_of(address) / 16; }

Agent &agent(uint32_t lane = own_lane()) {
  if (agents[lane].owner != own_group())
    agents[lane] = {own_group(), {}, {}, 0};
  return agents[lane];
}

uint32_t append(Record me, bool is_narrow) {
  now().has_released = true;
  if (length == longest_log)
    return length;
  if (length == capacity)
    log = static_cast<Release *>(allocate((capacity = capacity ? 2 * capacity : 256) * sizeof(Release), log));
  log[length] = {me, own_group(), own_group() > now().phase ? own_group() : now().phase, 0, is_narrow};
  return ++length;
}

uint32_t release(bool is_narrow) {
  if ((now().me & releases) != releases)
    now().me += one_release;
  return append(now().me, is_narrow);
}

bool covers(const Release &release, Record record) {
  if (release.is_narrow && release.group != own_group())
    return false;
  if (stamp_of(record) == stamp_of(release.me))
    return (record & releases) < (release.me & releases) || (release.me & releases) == releases;
  return precedes(record, release.me, release.group, release.phase);
}

} // namespace

bool is_acquired(Record record, uintptr_t address) {
  if (length == 0)
    return false;
  const Knowledge &known = agent().known;
  // Whoever has acquired through an object follows the atomic operations on it, as when a counter is reset.
  if (shared_use_of(record) != Use::read && (known.objects & bit_of(address)))
    return true;
  record &= ~unusual;
  if (known.releases == longest_log && record >= log[longest_log - 1].group)
    return true;

  uint32_t low = 0, high = known.releases;
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (log[middle].group <= record)
      low = middle + 1;
    else
      high = middle;
  }
  for (uint32_t index = low; index > 0 && log[index - 1].group == log[low - 1].group; --index)
    if ((log[index - 1].objects & known.objects) && covers(log[index - 1], record))
      return true;
  return false;
}

void synchronize_through(uintptr_t address, Use use, bool acquires, bool releases, bool is_narrow) {
  if (length == 0 && !releases)
    return;
  Agent &self = agent();
  Knowledge &object = objects[slot_of(address)];
  if (use == Use::atomic_read)
    return (acquires ? self.known : self.seen).learn(object);
  const uint32_t published = releases ? release(is_narrow) : self.fence;
  if (published == 0)
    return;
  log[published - 1].objects |= bit_of(address);
  object.learn(self.known);
  object.learn({published, bit_of(address)});
}

void pool_knowledge(uint32_t first, uint32_t end, bool is_work_group, bool is_wide) {
  if (length == 0 && !is_wide)
    return;
  Agent pooled{own_group(), {}, {}, 0};
  bool is_fenced = is_wide;
  for (uint32_t lane = first; lane < end; ++lane) {
    const Agent &each = agent(lane);
    pooled.known.learn(each.known);
    pooled.seen.learn(each.seen);
    is_fenced |= each.fence && !log[each.fence - 1].is_narrow;
  }
  if (is_wide)
    pooled.known.learn(pooled.seen);
  // One work-item may now publish what all of them did before the barrier.
  const uint32_t fence = is_work_group && is_fenced ? append(now().phase, false) : 0;
  for (uint32_t lane = first; lane < end; ++lane) {
    pooled.fence = fence ? fence : agents[lane].fence;
    agents[lane] = pooled;
  }
}

void forget_releases() {
  if (length > 0)
    memset(objects, 0, sizeof objects);
  length = 0;
}

SYCLPAD_CHECK(void, fence, uint32_t traits) {
  const bool is_narrow = take_narrow_scope();
  Agent &self = agent();
  if (traits & trait::acquires)
    self.known.learn(self.seen);
  if (traits & trait::releases)
    self.fence = release(is_narrow);
}

} // namespace check
