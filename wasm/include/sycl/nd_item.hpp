// A work-item of a kernel over an nd_range.
#pragma once

#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

namespace sycl {

template <int Dimensions = 1> class nd_item : public detail::work_group_copies {
public:
  static constexpr int dimensions = Dimensions;

  nd_item() = delete;

  id<Dimensions> get_global_id() const noexcept { return detail::work_item::global_id<Dimensions>() + offset_; }
  std::size_t get_global_id(int dimension) const noexcept { return get_global_id()[dimension]; }
  std::size_t get_global_linear_id() const noexcept {
    return detail::linearize(detail::work_item::global_id<Dimensions>(), get_global_range());
  }
  range<Dimensions> get_global_range() const noexcept { return detail::work_item::global_size<Dimensions>(); }
  std::size_t get_global_range(int dimension) const noexcept { return get_global_range()[dimension]; }

  id<Dimensions> get_local_id() const noexcept { return detail::work_item::local_id<Dimensions>(); }
  std::size_t get_local_id(int dimension) const noexcept { return get_local_id()[dimension]; }
  std::size_t get_local_linear_id() const noexcept { return detail::linearize(get_local_id(), get_local_range()); }
  range<Dimensions> get_local_range() const noexcept { return detail::work_item::local_size<Dimensions>(); }
  std::size_t get_local_range(int dimension) const noexcept { return get_local_range()[dimension]; }

  group<Dimensions> get_group() const noexcept { return detail::factory::make<group<Dimensions>>(get_local_range()); }
  std::size_t get_group(int dimension) const noexcept { return detail::work_item::group_id<Dimensions>()[dimension]; }
  std::size_t get_group_linear_id() const noexcept { return get_group().get_group_linear_id(); }
  range<Dimensions> get_group_range() const noexcept { return detail::work_item::group_count<Dimensions>(); }
  std::size_t get_group_range(int dimension) const noexcept { return get_group_range()[dimension]; }

  sub_group get_sub_group() const noexcept { return detail::factory::make<sub_group>(); }

  id<Dimensions> get_offset() const noexcept { return offset_; }
  nd_range<Dimensions> get_nd_range() const noexcept { return {get_global_range(), get_local_range(), offset_}; }

  // SYCL 1.2.1.
  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    __syclpad_work_group_barrier();
  }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space space = access::fence_space::global_and_local) const noexcept {
    get_group().mem_fence(space);
  }

  // A work-item can only ever hold itself.
  friend bool operator==(const nd_item &, const nd_item &) noexcept { return true; }
  friend bool operator!=(const nd_item &, const nd_item &) noexcept { return false; }

private:
  friend detail::factory;

  explicit nd_item(const id<Dimensions> &offset) noexcept : offset_(offset) {}

  id<Dimensions> offset_;
};

} // namespace sycl
