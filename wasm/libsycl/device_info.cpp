// The answers to device::get_info.
#include "state.hpp"

#include <sycl/ext/intel/device_info.hpp>
#include <sycl/kernel.hpp>

namespace sycl {
namespace {

using detail::device_number;
using detail::device_text;

constexpr std::size_t smallest_sub_group = 4;
constexpr std::size_t simd_bytes = 16;

// The CPU has 128-bit vectors, and a GPU's work-items are scalar.
std::uint32_t vector_width(const device &subject, std::size_t element_bytes) {
  return subject.is_cpu() ? simd_bytes / element_bytes : 1;
}

std::vector<info::fp_config> float_support(bool is_exact, bool in_software) {
  using info::fp_config;
  std::vector<fp_config> support{fp_config::inf_nan, fp_config::round_to_nearest, fp_config::fma};
  if (is_exact)
    support.insert(support.end(), {fp_config::denorm, fp_config::correctly_rounded_divide_sqrt});
  if (in_software)
    support.push_back(fp_config::soft_float);
  return support;
}

std::vector<memory_order> memory_orders() {
  return {memory_order::relaxed, memory_order::acquire, memory_order::release, memory_order::acq_rel,
          memory_order::seq_cst};
}

std::vector<memory_scope> memory_scopes(const device &subject) {
  std::vector<memory_scope> scopes{memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group,
                                   memory_scope::device};
  if (subject.has(aspect::usm_atomic_shared_allocations))
    scopes.push_back(memory_scope::system);
  return scopes;
}

} // namespace

#define ANSWER(name, ...)                                                                                              \
  template <> info::device::name::return_type device::get_info<info::device::name>() const { return __VA_ARGS__; }

ANSWER(device_type, is_cpu()   ? info::device_type::cpu
                    : is_gpu() ? info::device_type::gpu
                               : info::device_type::accelerator)
ANSWER(platform, get_platform())
ANSWER(name, device_text(*this, "name"))
ANSWER(vendor, device_text(*this, "vendor"))
ANSWER(vendor_id, device_number(*this, "vendor_id"))
ANSWER(driver_version, device_text(*this, "driver_version"))
ANSWER(version, device_text(*this, "version"))
ANSWER(backend_version, device_text(*this, "platform_version"))
ANSWER(opencl_c_version, "")
ANSWER(profile, "FULL_PROFILE")
ANSWER(extensions, {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"})
ANSWER(built_in_kernels, {})
ANSWER(built_in_kernel_ids, {})

ANSWER(max_compute_units, device_number(*this, "compute_units"))
ANSWER(max_work_item_dimensions, 3)
ANSWER(max_work_group_size, device_number(*this, "max_work_group_size"))
ANSWER(max_work_item_sizes<1>, range<1>() + get_info<info::device::max_work_group_size>())
ANSWER(max_work_item_sizes<2>, range<2>() + get_info<info::device::max_work_group_size>())
ANSWER(max_work_item_sizes<3>, range<3>() + get_info<info::device::max_work_group_size>())
ANSWER(sub_group_sizes, {smallest_sub_group, 8, 16, 32, 64})
ANSWER(max_num_sub_groups, get_info<info::device::max_work_group_size>() / smallest_sub_group)
ANSWER(sub_group_independent_forward_progress, false)
ANSWER(max_parameter_size, 4096)
// Nominal: neither a browser nor WebGPU tells the clock rate or the size of a cache, and programs divide by both.
ANSWER(max_clock_frequency, 1000)
ANSWER(global_mem_cache_size, 1 << 20)

#define VECTOR_WIDTHS(name, bytes)                                                                                     \
  ANSWER(preferred_vector_width_##name, vector_width(*this, bytes))                                                    \
  ANSWER(native_vector_width_##name, vector_width(*this, bytes))
VECTOR_WIDTHS(char, 1)
VECTOR_WIDTHS(short, 2)
VECTOR_WIDTHS(int, 4)
VECTOR_WIDTHS(long, sizeof(long))
VECTOR_WIDTHS(long_long, 8)
VECTOR_WIDTHS(half, 2)
VECTOR_WIDTHS(float, 4)
VECTOR_WIDTHS(double, 8)
ANSWER(half_fp_config, float_support(false, true))
ANSWER(single_fp_config, float_support(get_backend() != backend::ext_syclpad_webgpu, false))
ANSWER(double_fp_config, float_support(true, device_number(*this, "emulates_double")))

ANSWER(address_bits, 32)
ANSWER(mem_base_addr_align, 1024)
ANSWER(max_mem_alloc_size, device_number(*this, "max_allocation"))
ANSWER(global_mem_size, device_number(*this, "global_memory"))
ANSWER(global_mem_cache_type, info::global_mem_cache_type::read_write)
ANSWER(global_mem_cache_line_size, 64)
ANSWER(local_mem_size, device_number(*this, "local_memory"))
ANSWER(local_mem_type, is_cpu() ? info::local_mem_type::global : info::local_mem_type::local)
// Constant accessors are ordinary global memory.
ANSWER(max_constant_buffer_size, get_info<info::device::max_mem_alloc_size>())
ANSWER(max_constant_args, 64)
ANSWER(error_correction_support, false)
ANSWER(host_unified_memory, has(aspect::usm_system_allocations))
ANSWER(usm_device_allocations, has(aspect::usm_device_allocations))
ANSWER(usm_host_allocations, has(aspect::usm_host_allocations))
ANSWER(usm_shared_allocations, has(aspect::usm_shared_allocations))
ANSWER(usm_system_allocations, has(aspect::usm_system_allocations))
ANSWER(atomic_memory_order_capabilities, memory_orders())
ANSWER(atomic_fence_order_capabilities, memory_orders())
ANSWER(atomic_memory_scope_capabilities, memory_scopes(*this))
ANSWER(atomic_fence_scope_capabilities, memory_scopes(*this))

ANSWER(image_support, has(aspect::image))
ANSWER(max_read_image_args, 0)
ANSWER(max_write_image_args, 0)
ANSWER(max_samplers, 0)
ANSWER(image2d_max_height, 0)
ANSWER(image2d_max_width, 0)
ANSWER(image3d_max_height, 0)
ANSWER(image3d_max_width, 0)
ANSWER(image3d_max_depth, 0)
ANSWER(image_max_buffer_size, 0)
ANSWER(image_max_array_size, 0)

ANSWER(is_endian_little, true)
ANSWER(is_available, true)
ANSWER(is_compiler_available, has(aspect::online_compiler))
ANSWER(is_linker_available, has(aspect::online_linker))
ANSWER(queue_profiling, has(aspect::queue_profiling))
ANSWER(preferred_interop_user_sync, true)
// The finest clock that a browser gives.
ANSWER(profiling_timer_resolution, 5000)
ANSWER(printf_buffer_size, device_number(*this, "message_bytes"))
ANSWER(execution_capabilities, {info::execution_capability::exec_kernel})

ANSWER(partition_max_sub_devices, 0)
ANSWER(partition_properties, {})
ANSWER(partition_affinity_domains, {})
ANSWER(partition_type_property, info::partition_property::no_partition)
ANSWER(partition_type_affinity_domain, info::partition_affinity_domain::not_applicable)

template <> device device::get_info<info::device::parent_device>() const {
  detail::throw_error(errc::invalid, "this device is not a sub-device, so it has no parent");
}

#define LACKS(name)                                                                                                    \
  template <> ext::intel::info::device::name::return_type device::get_info<ext::intel::info::device::name>() const {   \
    detail::throw_error(errc::feature_not_supported, "this device does not have aspect::ext_intel_" #name);            \
  }
LACKS(pci_address)
LACKS(device_id)
LACKS(gpu_eu_count)
LACKS(gpu_eu_simd_width)
LACKS(gpu_slices)
LACKS(gpu_subslices_per_slice)
LACKS(gpu_eu_count_per_subslice)
LACKS(gpu_hw_threads_per_eu)
LACKS(max_mem_bandwidth)
LACKS(free_memory)

bool device::has_extension(const std::string &name) const {
  return detail::contains(get_info<info::device::extensions>(), name);
}

} // namespace sycl
