// The descriptors of get_info for every class but device.
#pragma once

#include <sycl/info/query.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sycl::info {

enum class event_command_status { submitted, running, complete };

namespace platform {
struct name : detail::platform_query<std::string> {};
struct vendor : detail::platform_query<std::string> {};
struct version : detail::platform_query<std::string> {};
struct profile : detail::platform_query<std::string> {};
struct extensions : detail::platform_query<std::vector<std::string>> {};
} // namespace platform

namespace context {
struct platform : detail::context_query<sycl::platform> {};
struct devices : detail::context_query<std::vector<sycl::device>> {};
struct atomic_memory_order_capabilities : detail::context_query<std::vector<memory_order>> {};
struct atomic_fence_order_capabilities : detail::context_query<std::vector<memory_order>> {};
struct atomic_memory_scope_capabilities : detail::context_query<std::vector<memory_scope>> {};
struct atomic_fence_scope_capabilities : detail::context_query<std::vector<memory_scope>> {};
} // namespace context

namespace queue {
struct context : detail::queue_query<sycl::context> {};
struct device : detail::queue_query<sycl::device> {};
} // namespace queue

namespace event {
struct command_execution_status : detail::event_query<event_command_status> {};
} // namespace event

namespace event_profiling {
struct command_submit : detail::event_profiling_query<std::uint64_t> {};
struct command_start : detail::event_profiling_query<std::uint64_t> {};
struct command_end : detail::event_profiling_query<std::uint64_t> {};
} // namespace event_profiling

namespace kernel {
struct num_args : detail::kernel_query<std::uint32_t> {};
struct attributes : detail::kernel_query<std::string> {};
struct function_name : detail::kernel_query<std::string> {};
} // namespace kernel

namespace kernel_device_specific {
struct global_work_size : detail::kernel_on_device_query<range<3>> {};
struct compile_work_group_size : detail::kernel_on_device_query<range<3>> {};
struct work_group_size : detail::kernel_on_device_query<std::size_t> {};
struct preferred_work_group_size_multiple : detail::kernel_on_device_query<std::size_t> {};
struct private_mem_size : detail::kernel_on_device_query<std::size_t> {};
struct max_num_sub_groups : detail::kernel_on_device_query<std::uint32_t> {};
struct compile_num_sub_groups : detail::kernel_on_device_query<std::uint32_t> {};
struct max_sub_group_size : detail::kernel_on_device_query<std::uint32_t> {};
struct compile_sub_group_size : detail::kernel_on_device_query<std::uint32_t> {};
} // namespace kernel_device_specific

// SYCL 1.2.1.
namespace kernel_work_group = kernel_device_specific;

} // namespace sycl::info
