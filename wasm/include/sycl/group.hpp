// The work-group of the calling work-item.
#pragma once

#include <sycl/detail/work_item.hpp>
#include <sycl/device_event.hpp>
#include <sycl/h_item.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {

template <int Dimensions = 1> class group : public detail::work_group_copies {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;

  id_type get_group_id() const noexcept { return detail::work_item::group_id<Dimensions>(); }
  std::size_t get_group_id(int dimension) const noexcept { return get_group_id()[dimension]; }
  std::size_t operator[](int dimension) const noexcept { return get_group_id()[dimension]; }
  std::size_t get_group_linear_id() const noexcept { return detail::linearize(get_group_id(), get_group_range()); }

  range_type get_group_range() const noexcept { return detail::work_item::group_count<Dimensions>(); }
  std::size_t get_group_range(int dimension) const noexcept { return get_group_range()[dimension]; }
  std::size_t get_group_linear_range() const noexcept { return get_group_range().size(); }

  id_type get_local_id() const noexcept { return detail::work_item::local_id<Dimensions>(); }
  std::size_t get_local_id(int dimension) const noexcept { return get_local_id()[dimension]; }
  std::size_t get_local_linear_id() const noexcept { return detail::linearize(get_local_id(), size_); }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  range_type get_local_range() const noexcept { return size_; }
  std::size_t get_local_range(int dimension) const noexcept { return size_[dimension]; }
  range_type get_max_local_range() const noexcept { return size_; }
  std::size_t get_local_linear_range() const noexcept { return size_.size(); }

  // A hierarchical kernel has one real work-item for each group, which runs the others one after another. Variables
  // at work-group scope are then its own, and need no barrier.
  template <typename Function> void parallel_for_work_item(const Function &function) const {
    for_each_work_item(size_, [&](const id_type &local) { function(work_item_at(local, size_, local)); });
  }

  template <typename Function> void parallel_for_work_item(range_type logical_size, const Function &function) const {
    for_each_work_item(logical_size,
                       [&](const id_type &logical) { function(work_item_at(logical, logical_size, logical % size_)); });
  }

  // SYCL 1.2.1.
  id_type get_id() const noexcept { return get_group_id(); }
  std::size_t get_id(int dimension) const noexcept { return get_group_id(dimension); }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  range_type get_global_range() const noexcept { return get_group_range() * size_; }
  std::size_t get_global_range(int dimension) const noexcept { return get_global_range()[dimension]; }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const noexcept {
    atomic_fence(memory_order::acq_rel, fence_scope);
  }

  // A work-item can only ever hold its own group.
  friend bool operator==(const group &, const group &) noexcept { return true; }
  friend bool operator!=(const group &, const group &) noexcept { return false; }

private:
  friend detail::factory;

  explicit group(const range_type &size) noexcept : size_(size) {}

  template <typename Visit> static void for_each_work_item(const range_type &size, const Visit &visit) {
    std::size_t linear_id = 0;
    __syclpad_at_work_items();
    for_each_id(size, [&](const id_type &index) {
      __syclpad_at_work_item(linear_id++);
      visit(index);
    });
    __syclpad_at_work_items();
  }

  template <int Dimension = 0, typename Visit>
  static void for_each_id(const range_type &size, const Visit &visit, id_type index = {}) {
    if constexpr (Dimension == Dimensions) {
      visit(index);
    } else {
      for (; index[Dimension] < size[Dimension]; ++index[Dimension])
        for_each_id<Dimension + 1>(size, visit, index);
    }
  }

  h_item<Dimensions> work_item_at(const id_type &logical, const range_type &logical_size,
                                  const id_type &physical) const noexcept {
    using detail::factory;
    using position = item<Dimensions, false>;
    return factory::make<h_item<Dimensions>>(
        factory::make<position>(get_group_id() * size_ + physical, get_global_range()),
        factory::make<position>(logical, logical_size), factory::make<position>(physical, size_));
  }

  range_type size_;
};

} // namespace sycl
