// What the code that launches kernels needs from a handler.
#pragma once

#include <sycl/kernel_handler.hpp>

#include <cstddef>

namespace sycl::detail {

// Sizes are in SYCL's order of dimensions.
struct launch_shape {
  int dimensions;
  std::size_t global[3];
  bool has_work_groups;
  std::size_t local[3];
};

struct command_state;

// The command that a handler is putting together. A handler is one, and allows one action; but that action may be
// several launches (a reduction has a second kernel), which run in order.
class command_group {
public:
  // `kernel` is the address of a kernel entry. The arguments are copied at once, byte for byte. An empty range runs
  // nothing. Throws if the shape does not suit the kernel or the device.
  void add_launch(const void *kernel, const void *arguments, std::size_t bytes, const launch_shape &shape);

  // For a kernel that is launched in another shape than the program states: the one that it states.
  void state_shape(const launch_shape &shape);

  // Device memory, not initialised, that lasts until the command completes.
  void *allocate_temporary(std::size_t bytes);

  // Gives an offset from __syclpad_local_memory(), for every launch of this command.
  std::size_t allocate_local(std::size_t bytes, std::size_t alignment);

  // Makes the message buffer of each launch this much larger than its default.
  void reserve_messages(std::size_t bytes);

  // A trivially copyable handle to the specialization constants as they stand when the command group function returns.
  kernel_handler make_kernel_handler();

  std::size_t compute_units() const;
  bool targets_cpu() const;

  command_group(const command_group &) = delete;
  command_group &operator=(const command_group &) = delete;

protected:
  friend internals;
  explicit command_group(command_state *state) noexcept : state_(state) {}
  ~command_group();

  command_state *state_;
};

// Prints what a launch left in its message buffer, on the program's thread. If a work-item failed, it ends the program.
void deliver_kernel_messages(const void *message_buffer);

} // namespace sycl::detail
