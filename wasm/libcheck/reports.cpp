// Counts each problem, and tells the engine of its first time only.
#include "check.hpp"

namespace check {

namespace {

// Past this many different problems in one command, the last takes the count of all the rest.
constexpr uint32_t capacity = 256;
Report reports[capacity];
uint32_t used, latest;

} // namespace

Report &draft(Problem problem, Site site, Site other_site, const Region *region) {
  const double code = uint32_t(problem), id = region ? region->id : 0;
  const auto matches = [&](const Report &report) {
    return report.site == site && report.problem == code && report.other_site == other_site && report.region == id;
  };
  if (latest < used && matches(reports[latest]))
    return reports[latest];
  for (latest = 0; latest < used; ++latest)
    if (matches(reports[latest]))
      return reports[latest];
  if (used == capacity)
    return reports[capacity - 1];
  Report &report = reports[used++] = {};
  report.problem = code;
  report.site = site;
  report.other_site = other_site;
  report.region = id;
  report.item = item_of(now().me);
  return report;
}

void confirm(Report &report) {
  if (report.count++ == 0)
    engine::found(&report);
}

SYCLPAD_CHECK(void, clear_reports) { used = 0; }

SYCLPAD_CHECK(void, use, Doubt doubt, Site site) {
  Report &report = *reinterpret_cast<Report *>(doubt);
  report.used_at = site;
  confirm(report);
}

SYCLPAD_CHECK(void, index, uint32_t index, uint32_t size, int dimension, uintptr_t root, Site site, Use use) {
  Report &report = draft(Problem::outside_index, site, 0, find_region(root));
  if (report.count == 0) {
    report.use = uint32_t(use);
    report.offset = int32_t(index);
    report.extent = size;
    report.dimension = dimension;
  }
  confirm(report);
}

SYCLPAD_CHECK(void, variable, int32_t offset, uint32_t size, Site site, Use use) {
  Report &report = draft(Problem::outside_variable, site);
  if (report.count == 0) {
    report.use = uint32_t(use);
    report.offset = offset;
    report.extent = size;
  }
  confirm(report);
}

SYCLPAD_CHECK(void, lane, uint32_t lane, uint32_t lanes, Site site) {
  if (lane < lanes)
    return;
  Report &report = draft(Problem::lane, site);
  if (report.count == 0) {
    report.offset = int32_t(lane);
    report.extent = lanes;
  }
  confirm(report);
}

} // namespace check
