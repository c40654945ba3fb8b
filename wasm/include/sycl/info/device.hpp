// The descriptors of device::get_info.
#pragma once

#include <sycl/aspect.hpp>
#include <sycl/info/query.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sycl::info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property { no_partition, partition_equally, partition_by_counts, partition_by_affinity_domain };
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};

namespace device {

struct device_type : detail::device_query<info::device_type> {};
struct platform : detail::device_query<sycl::platform> {};
struct name : detail::device_query<std::string> {};
struct vendor : detail::device_query<std::string> {};
struct driver_version : detail::device_query<std::string> {};
struct profile : detail::device_query<std::string> {};
struct version : detail::device_query<std::string> {};
struct backend_version : detail::device_query<std::string> {};
struct opencl_c_version : detail::device_query<std::string> {};
struct vendor_id : detail::device_query<std::uint32_t> {};
struct aspects : detail::device_query<std::vector<aspect>> {};
struct extensions : detail::device_query<std::vector<std::string>> {};
struct built_in_kernels : detail::device_query<std::vector<std::string>> {};
struct built_in_kernel_ids : detail::device_query<std::vector<kernel_id>> {};

template <int Dimensions = 3> struct max_work_item_sizes : detail::device_query<range<Dimensions>> {};
struct max_compute_units : detail::device_query<std::uint32_t> {};
struct max_work_item_dimensions : detail::device_query<std::uint32_t> {};
struct max_num_sub_groups : detail::device_query<std::uint32_t> {};
struct max_clock_frequency : detail::device_query<std::uint32_t> {};
struct max_work_group_size : detail::device_query<std::size_t> {};
struct max_parameter_size : detail::device_query<std::size_t> {};
struct sub_group_sizes : detail::device_query<std::vector<std::size_t>> {};
struct sub_group_independent_forward_progress : detail::device_query<bool> {};

struct preferred_vector_width_char : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_short : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_int : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_long : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_long_long : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_float : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_double : detail::device_query<std::uint32_t> {};
struct preferred_vector_width_half : detail::device_query<std::uint32_t> {};
struct native_vector_width_char : detail::device_query<std::uint32_t> {};
struct native_vector_width_short : detail::device_query<std::uint32_t> {};
struct native_vector_width_int : detail::device_query<std::uint32_t> {};
struct native_vector_width_long : detail::device_query<std::uint32_t> {};
struct native_vector_width_long_long : detail::device_query<std::uint32_t> {};
struct native_vector_width_float : detail::device_query<std::uint32_t> {};
struct native_vector_width_double : detail::device_query<std::uint32_t> {};
struct native_vector_width_half : detail::device_query<std::uint32_t> {};
struct half_fp_config : detail::device_query<std::vector<fp_config>> {};
struct single_fp_config : detail::device_query<std::vector<fp_config>> {};
struct double_fp_config : detail::device_query<std::vector<fp_config>> {};

struct address_bits : detail::device_query<std::uint32_t> {};
struct mem_base_addr_align : detail::device_query<std::uint32_t> {};
struct global_mem_cache_line_size : detail::device_query<std::uint32_t> {};
struct max_constant_args : detail::device_query<std::uint32_t> {};
struct max_mem_alloc_size : detail::device_query<std::uint64_t> {};
struct global_mem_size : detail::device_query<std::uint64_t> {};
struct global_mem_cache_size : detail::device_query<std::uint64_t> {};
struct local_mem_size : detail::device_query<std::uint64_t> {};
struct max_constant_buffer_size : detail::device_query<std::uint64_t> {};
struct global_mem_cache_type : detail::device_query<info::global_mem_cache_type> {};
struct local_mem_type : detail::device_query<info::local_mem_type> {};
struct error_correction_support : detail::device_query<bool> {};
struct host_unified_memory : detail::device_query<bool> {};
struct usm_device_allocations : detail::device_query<bool> {};
struct usm_host_allocations : detail::device_query<bool> {};
struct usm_shared_allocations : detail::device_query<bool> {};
struct usm_system_allocations : detail::device_query<bool> {};
struct atomic_memory_order_capabilities : detail::device_query<std::vector<memory_order>> {};
struct atomic_fence_order_capabilities : detail::device_query<std::vector<memory_order>> {};
struct atomic_memory_scope_capabilities : detail::device_query<std::vector<memory_scope>> {};
struct atomic_fence_scope_capabilities : detail::device_query<std::vector<memory_scope>> {};

struct image_support : detail::device_query<bool> {};
struct max_read_image_args : detail::device_query<std::uint32_t> {};
struct max_write_image_args : detail::device_query<std::uint32_t> {};
struct max_samplers : detail::device_query<std::uint32_t> {};
struct image2d_max_height : detail::device_query<std::size_t> {};
struct image2d_max_width : detail::device_query<std::size_t> {};
struct image3d_max_height : detail::device_query<std::size_t> {};
struct image3d_max_width : detail::device_query<std::size_t> {};
struct image3d_max_depth : detail::device_query<std::size_t> {};
struct image_max_buffer_size : detail::device_query<std::size_t> {};
struct image_max_array_size : detail::device_query<std::size_t> {};

struct is_endian_little : detail::device_query<bool> {};
struct is_available : detail::device_query<bool> {};
struct is_compiler_available : detail::device_query<bool> {};
struct is_linker_available : detail::device_query<bool> {};
struct queue_profiling : detail::device_query<bool> {};
struct preferred_interop_user_sync : detail::device_query<bool> {};
struct profiling_timer_resolution : detail::device_query<std::size_t> {};
struct printf_buffer_size : detail::device_query<std::size_t> {};
struct execution_capabilities : detail::device_query<std::vector<execution_capability>> {};

struct parent_device : detail::device_query<sycl::device> {};
struct partition_max_sub_devices : detail::device_query<std::uint32_t> {};
struct partition_properties : detail::device_query<std::vector<partition_property>> {};
struct partition_affinity_domains : detail::device_query<std::vector<partition_affinity_domain>> {};
struct partition_type_property : detail::device_query<partition_property> {};
struct partition_type_affinity_domain : detail::device_query<partition_affinity_domain> {};

} // namespace device
} // namespace sycl::info
