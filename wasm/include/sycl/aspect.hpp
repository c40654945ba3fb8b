#pragma once

#include <type_traits>

namespace sycl {

// The compiler and the runtime know these by name: device.cpp lists the names in the same order.
enum class aspect {
  host,
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations,
  int64_base_atomics,
  int64_extended_atomics,
  ext_intel_pci_address,
  ext_intel_device_id,
  ext_intel_gpu_eu_count,
  ext_intel_gpu_eu_simd_width,
  ext_intel_gpu_slices,
  ext_intel_gpu_subslices_per_slice,
  ext_intel_gpu_eu_count_per_subslice,
  ext_intel_gpu_hw_threads_per_eu,
  ext_intel_max_mem_bandwidth,
  ext_intel_free_memory,
};

// One program may run on any device, so the compiler can neither promise an aspect nor rule one out.
template <aspect> struct any_device_has : std::true_type {};
template <aspect> struct all_devices_have : std::false_type {};
template <aspect Aspect> inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect> inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

} // namespace sycl
