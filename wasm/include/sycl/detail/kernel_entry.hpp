// The function that a device runs for a kernel, and how the host asks for it.
#pragma once

#include <sycl/detail/command_group.hpp>
#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/range.hpp>

namespace sycl::detail {

// The name of a kernel that was given none. Its function object's type names it then.
class unnamed_kernel;

template <typename Name, typename Kernel>
using kernel_name = std::conditional_t<std::is_same_v<Name, unnamed_kernel>, Kernel, Name>;

// `Arguments` is all that is copied to the device, and its `run` is the work of one work-item.
template <typename Name, int Dimensions, bool HasWorkGroups, typename Arguments>
void kernel_entry(const Arguments *arguments) {
  __syclpad_kernel(__builtin_sycl_unique_stable_name(Name), sizeof(Arguments), Dimensions, HasWorkGroups);
  arguments->run();
}

template <typename Kernel> struct task_arguments {
  Kernel kernel;
  void run() const { kernel(); }
};

template <int Dimensions>
launch_shape make_launch_shape(const range<Dimensions> &global, const range<Dimensions> *local) {
  launch_shape shape{Dimensions, {1, 1, 1}, local != nullptr, {1, 1, 1}};
  for (int d = 0; d < Dimensions; ++d) {
    shape.global[d] = global[d];
    if (local)
      shape.local[d] = (*local)[d];
  }
  return shape;
}

template <typename Name, typename Arguments, int Dimensions>
void launch_entry(command_group &commands, const Arguments &arguments, const range<Dimensions> &global) {
  commands.add_launch(reinterpret_cast<const void *>(&kernel_entry<Name, Dimensions, false, Arguments>), &arguments,
                      sizeof(Arguments), make_launch_shape<Dimensions>(global, nullptr));
}

template <typename Name, typename Arguments, int Dimensions>
void launch_entry(command_group &commands, const Arguments &arguments, const range<Dimensions> &global,
                  const range<Dimensions> &local) {
  commands.add_launch(reinterpret_cast<const void *>(&kernel_entry<Name, Dimensions, true, Arguments>), &arguments,
                      sizeof(Arguments), make_launch_shape(global, &local));
}

} // namespace sycl::detail
