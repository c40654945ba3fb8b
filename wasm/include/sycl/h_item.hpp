// A work-item of a hierarchical kernel.
#pragma once

#include <sycl/item.hpp>

namespace sycl {

template <int Dimensions = 1> class h_item {
  using position = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

  position get_global() const noexcept { return global_; }
  range<Dimensions> get_global_range() const noexcept { return global_.get_range(); }
  std::size_t get_global_range(int dimension) const noexcept { return global_.get_range(dimension); }
  id<Dimensions> get_global_id() const noexcept { return global_.get_id(); }
  std::size_t get_global_id(int dimension) const noexcept { return global_.get_id(dimension); }

  position get_local() const noexcept { return logical_; }
  range<Dimensions> get_local_range() const noexcept { return logical_.get_range(); }
  std::size_t get_local_range(int dimension) const noexcept { return logical_.get_range(dimension); }
  id<Dimensions> get_local_id() const noexcept { return logical_.get_id(); }
  std::size_t get_local_id(int dimension) const noexcept { return logical_.get_id(dimension); }

  position get_logical_local() const noexcept { return logical_; }
  range<Dimensions> get_logical_local_range() const noexcept { return logical_.get_range(); }
  std::size_t get_logical_local_range(int dimension) const noexcept { return logical_.get_range(dimension); }
  id<Dimensions> get_logical_local_id() const noexcept { return logical_.get_id(); }
  std::size_t get_logical_local_id(int dimension) const noexcept { return logical_.get_id(dimension); }

  position get_physical_local() const noexcept { return physical_; }
  range<Dimensions> get_physical_local_range() const noexcept { return physical_.get_range(); }
  std::size_t get_physical_local_range(int dimension) const noexcept { return physical_.get_range(dimension); }
  id<Dimensions> get_physical_local_id() const noexcept { return physical_.get_id(); }
  std::size_t get_physical_local_id(int dimension) const noexcept { return physical_.get_id(dimension); }

  friend bool operator==(const h_item &lhs, const h_item &rhs) noexcept {
    return lhs.global_ == rhs.global_ && lhs.logical_ == rhs.logical_ && lhs.physical_ == rhs.physical_;
  }
  friend bool operator!=(const h_item &lhs, const h_item &rhs) noexcept { return !(lhs == rhs); }

private:
  friend detail::factory;

  h_item(const position &global, const position &logical, const position &physical) noexcept
      : global_(global), logical_(logical), physical_(physical) {}

  position global_;
  position logical_;
  position physical_;
};

} // namespace sycl
