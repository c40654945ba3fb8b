// Order between commands, and between a command and the host. The engine knows it, and this remembers its answers.
#include "check.hpp"

namespace check {

namespace {

struct KnownSpan {
  Stamp first, end;
  bool is_ordered, has_conflicted;
};

constexpr uint32_t remembered_spans = 16;
KnownSpan spans[remembered_spans];
uint32_t span_count;

// Past this many, a cell remembers only its latest reader.
constexpr uint32_t most_pairs = 1 << 20;
Pair *pairs;
uint32_t pair_count, pair_capacity;
// Neighbouring cells have the same history, so they share pairs.
uint32_t recent_pairs[256];

KnownSpan &span_of(Stamp stamp) {
  for (uint32_t index = 0; index < span_count && index < remembered_spans; ++index)
    if (stamp >= spans[index].first && stamp < spans[index].end)
      return spans[index];
  engine::Span span;
  engine::find_span(stamp, &span);
  return spans[span_count++ % remembered_spans] = {Stamp(span.first), Stamp(span.end), span.is_ordered != 0, false};
}

// Without the work-item, which no finding across commands names.
Record anonymous(Record record, Stamp first) { return first_of(first) | (record & (one_stamp - 1) & ~releases); }

} // namespace

bool is_ordered_before(Record record) {
  return (record & ~unusual) < now().safe || span_of(stamp_of(record)).is_ordered;
}

void report_unordered(Access &access, Record other, Use other_use) {
  KnownSpan &span = span_of(stamp_of(other));
  if (!span.has_conflicted)
    engine::conflicted(stamp_of(other));
  span.has_conflicted = true;
  if (access.has_conflicted)
    return;
  access.has_conflicted = true;
  Report &report = draft(Problem::unordered, access.site, site_of(other), &access.region);
  if (report.count == 0) {
    report.use = uint32_t(access.use);
    report.other_use = uint32_t(other_use);
    report.other_stamp = stamp_of(other);
    report.offset = access.offset;
  }
  confirm(report);
}

Record join(Record newer, Record older) {
  const Pair pair{anonymous(newer, stamp_of(now().launch)),
                  is_joint(older) ? older : anonymous(older, span_of(stamp_of(older)).first)};
  uint32_t &index = recent_pairs[(pair.newer * 31 + pair.older) * 0x9e3779b97f4a7c15 >> 56];
  if (index >= pair_count || pairs[index].newer != pair.newer || pairs[index].older != pair.older) {
    if (pair_count == most_pairs)
      return newer | unusual;
    if (pair_count == pair_capacity)
      pairs = static_cast<Pair *>(allocate((pair_capacity = 2 * pair_capacity + 256) * sizeof(Pair), pairs));
    pairs[index = pair_count++] = pair;
  }
  return unusual | first_of(index) | joint;
}

const Pair &parts_of(Record joint) { return pairs[stamp_of(joint)]; }

// A launch, a copy or a stretch of host code begins at `first`. All before `safe` happened before it.
SYCLPAD_CHECK(void, enter, double first, double safe) {
  const Record start = first_of(Stamp(first));
  now() = {start, int64_t(start), first_of(Stamp(safe)), start, start, start, no_scope, false};
  span_count = 0;
}

} // namespace check
