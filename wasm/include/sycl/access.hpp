// The enumerations that describe an access to memory, with their SYCL 1.2.1 spellings.
#pragma once

namespace sycl {

enum class access_mode { read, write, read_write, discard_write, discard_read_write, atomic };

enum class target {
  device,
  host_task,
  constant_buffer,
  local,
  host_buffer,
  image,
  host_image,
  image_array,
  global_buffer = device,
};

namespace access {
using mode = access_mode;
using sycl::target;

enum class address_space {
  global_space,
  local_space,
  constant_space,
  private_space,
  generic_space,
  ext_intel_global_device_space = global_space,
  ext_intel_global_host_space = global_space,
};
enum class placeholder { false_t, true_t };
enum class decorated { no, yes, legacy };
enum class fence_space { local_space, global_space, global_and_local };
} // namespace access

using addrspace = access::address_space;
inline constexpr addrspace addrspace_global = addrspace::global_space;
inline constexpr addrspace addrspace_local = addrspace::local_space;
inline constexpr addrspace addrspace_private = addrspace::private_space;
inline constexpr addrspace addrspace_generic = addrspace::generic_space;

} // namespace sycl
