// An index space that is divided into work-groups.
#pragma once

#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions = 1> class nd_range {
public:
  static constexpr int dimensions = Dimensions;

  constexpr nd_range() noexcept = default;
  constexpr nd_range(range<Dimensions> global_size, range<Dimensions> local_size, id<Dimensions> offset = {}) noexcept
      : global_(global_size), local_(local_size), offset_(offset) {}

  constexpr range<Dimensions> get_global_range() const noexcept { return global_; }
  constexpr range<Dimensions> get_local_range() const noexcept { return local_; }
  constexpr range<Dimensions> get_group_range() const noexcept { return global_ / local_; }
  constexpr id<Dimensions> get_offset() const noexcept { return offset_; }

  friend constexpr bool operator==(const nd_range &lhs, const nd_range &rhs) noexcept {
    return lhs.global_ == rhs.global_ && lhs.local_ == rhs.local_ && lhs.offset_ == rhs.offset_;
  }
  friend constexpr bool operator!=(const nd_range &lhs, const nd_range &rhs) noexcept { return !(lhs == rhs); }

private:
  range<Dimensions> global_;
  range<Dimensions> local_;
  id<Dimensions> offset_;
};

} // namespace sycl
