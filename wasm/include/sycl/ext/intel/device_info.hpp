// Intel's descriptors of device::get_info. Programs ask for each one's aspect first, which no device here has.
#pragma once

#include <sycl/info/device.hpp>

namespace sycl::ext::intel::info::device {

struct pci_address : sycl::detail::device_query<std::string> {};
struct device_id : sycl::detail::device_query<std::uint32_t> {};
struct gpu_eu_count : sycl::detail::device_query<std::uint32_t> {};
struct gpu_eu_simd_width : sycl::detail::device_query<std::uint32_t> {};
struct gpu_slices : sycl::detail::device_query<std::uint32_t> {};
struct gpu_subslices_per_slice : sycl::detail::device_query<std::uint32_t> {};
struct gpu_eu_count_per_subslice : sycl::detail::device_query<std::uint32_t> {};
struct gpu_hw_threads_per_eu : sycl::detail::device_query<std::uint32_t> {};
struct max_mem_bandwidth : sycl::detail::device_query<std::uint64_t> {};
struct free_memory : sycl::detail::device_query<std::uint64_t> {};

} // namespace sycl::ext::intel::info::device
