// A variable for each work-item of a hierarchical kernel, which lasts from one parallel_for_work_item to the next.
#pragma once

#include <sycl/group.hpp>

namespace sycl {
namespace detail {
inline constexpr std::size_t max_hierarchical_group_size = 1024;
}

template <typename T, int Dimensions = 1> class private_memory {
public:
  private_memory(const group<Dimensions> &) {}

  T &operator()(const h_item<Dimensions> &work_item) {
    const std::size_t index = work_item.get_logical_local().get_linear_id();
    if (index >= detail::max_hierarchical_group_size)
      __builtin_trap();
    return values_[index];
  }

private:
  T values_[detail::max_hierarchical_group_size];
};

} // namespace sycl
