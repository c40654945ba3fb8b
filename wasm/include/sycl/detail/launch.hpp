// How a handler launches each form of kernel.
#pragma once

#include <sycl/detail/kernel_binding.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/reduction_launch.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/private_memory.hpp>

namespace sycl::detail {

struct no_offset {};

template <typename Kernel, typename Item, typename Offset> struct range_arguments {
  Kernel kernel;
  Offset offset;

  void run() const {
    constexpr int dimensions = Item::dimensions;
    if constexpr (std::is_same_v<Offset, no_offset>)
      kernel(factory::make<Item>(work_item::global_id<dimensions>(), work_item::global_size<dimensions>()));
    else
      kernel(factory::make<Item>(work_item::global_id<dimensions>() + offset, work_item::global_size<dimensions>(),
                                 offset));
  }
};

// For an nd_item and its offset, or a hierarchical group and its size.
template <typename Kernel, typename Parameter, typename State> struct group_arguments {
  Kernel kernel;
  State state;
  void run() const { kernel(factory::make<Parameter>(state)); }
};

template <typename Name, typename Kernel> void launch_single_task(command_group &commands, const Kernel &kernel) {
  if constexpr (check_kernel<Kernel>())
    launch_entry<kernel_name<Name, Kernel>>(
        commands, task_arguments<bound_kernel<Kernel>>{bind_handler<>(commands, kernel)}, range<1>(1));
  else
    static_assert(accepts<Kernel>(), "a single_task kernel takes no parameters");
}

template <typename Name, int Dimensions, typename Offset, typename Kernel>
void launch_range(command_group &commands, const range<Dimensions> &size, const Offset &offset, const Kernel &kernel) {
  using Item = item_for<Kernel, Dimensions>;
  if constexpr (check_kernel<Kernel, Item>())
    launch_entry<kernel_name<Name, Kernel>>(
        commands,
        range_arguments<bound_kernel<Kernel, Item>, Item, Offset>{bind_handler<Item>(commands, kernel), offset}, size);
  else
    static_assert(accepts<Kernel, Item>(),
                  "a kernel over a sycl::range takes a sycl::id or sycl::item with as many dimensions as the range");
}

template <typename Name, int Dimensions, typename Kernel>
void launch_nd_range(command_group &commands, const nd_range<Dimensions> &space, const Kernel &kernel) {
  using Item = nd_item<Dimensions>;
  if constexpr (check_kernel<Kernel, Item>())
    launch_entry<kernel_name<Name, Kernel>>(commands,
                                            group_arguments<bound_kernel<Kernel, Item>, Item, id<Dimensions>>{
                                                bind_handler<Item>(commands, kernel), space.get_offset()},
                                            space.get_global_range(), space.get_local_range());
  else
    static_assert(accepts<Kernel, Item>(),
                  "a kernel over a sycl::nd_range takes a sycl::nd_item with as many dimensions as the range");
}

template <typename Name, int Dimensions, typename First, typename Second, typename... Rest>
void launch_range(command_group &commands, const range<Dimensions> &size, no_offset, const First &first,
                  const Second &second, const Rest &...rest) {
  launch_with_reductions<Name>(commands, size, first, second, rest...);
}

template <typename Name, int Dimensions, typename First, typename Second, typename... Rest>
void launch_nd_range(command_group &commands, const nd_range<Dimensions> &space, const First &first,
                     const Second &second, const Rest &...rest) {
  launch_with_reductions<Name>(commands, space, first, second, rest...);
}

// Throws if a hierarchical kernel's groups are empty or too large, or their work-items too many.
void check_hierarchical_size(std::size_t groups, std::size_t group_size);

template <int Dimensions> range<Dimensions> unit_range() { return range<Dimensions>() + 1; }

// Each group is one work-item, yet a real work-group, so that it has local memory.
template <typename Name, int Dimensions, typename Kernel>
void launch_work_groups(command_group &commands, const range<Dimensions> &groups, const range<Dimensions> &size,
                        const Kernel &kernel) {
  using Group = group<Dimensions>;
  check_hierarchical_size(checked_volume(groups), checked_volume(size));
  commands.state_shape(make_launch_shape<Dimensions>(groups * size, &size));
  if constexpr (check_kernel<Kernel, Group>())
    launch_entry<kernel_name<Name, Kernel>>(commands,
                                            group_arguments<bound_kernel<Kernel, Group>, Group, range<Dimensions>>{
                                                bind_handler<Group>(commands, kernel), size},
                                            groups, unit_range<Dimensions>());
  else
    static_assert(accepts<Kernel, Group>(),
                  "a parallel_for_work_group kernel takes a sycl::group with as many dimensions as the range");
}

template <typename Name, int Dimensions, typename Kernel>
void launch_work_groups(command_group &commands, const range<Dimensions> &groups, const Kernel &kernel) {
  launch_work_groups<Name>(commands, groups, unit_range<Dimensions>(), kernel);
}

} // namespace sycl::detail
