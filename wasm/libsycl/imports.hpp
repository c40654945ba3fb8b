// The runtime's imports. engine/runtime/imports implements and documents each one.
#pragma once

#include <sycl/detail/call_site.hpp>

#include <cstddef>
#include <string>

#define SYCLPAD_IMPORT(result, name, ...)                                                                              \
  [[clang::import_module("syclpad"), clang::import_name(#name)]] result name(__VA_ARGS__) noexcept

namespace sycl::detail {
struct element_type;
struct launch_shape;
struct triple;
} // namespace sycl::detail

namespace sycl::detail::runtime {

// A result of this type is a negated errc when it is negative: pass it to check().
using status = int;

enum class goal { command_started, command_complete, queue_empty, everything };
enum class patience { forever, until_stuck, none };
enum class next { finish, block, run_host_task, print_messages, record_error };
enum class host_use { accessor, write_back, initial_contents };

struct scored_device {
  std::size_t device;
  int score;
};

struct usm_facts {
  unsigned kind;
  std::size_t device;
  std::size_t context;
};

SYCLPAD_IMPORT(std::size_t, read_reply, char *buffer, std::size_t capacity);

SYCLPAD_IMPORT(status, device_count);
SYCLPAD_IMPORT(double, device_number, std::size_t device, const char *name);
SYCLPAD_IMPORT(void, device_text, std::size_t device, const char *name);
SYCLPAD_IMPORT(bool, device_has, std::size_t device, const char *aspect);
SYCLPAD_IMPORT(status, device_matches, std::size_t device, const char *filter);
SYCLPAD_IMPORT(int, device_score, std::size_t device, const char *selector);
SYCLPAD_IMPORT(status, device_select, const char *selector, const scored_device *scores, std::size_t count);
SYCLPAD_IMPORT(std::size_t, kernel_count);
SYCLPAD_IMPORT(void, kernel_name, std::size_t kernel);
SYCLPAD_IMPORT(unsigned, kernel_number, std::size_t kernel, const char *name);
SYCLPAD_IMPORT(bool, kernel_runs_on, std::size_t kernel, std::size_t device);

SYCLPAD_IMPORT(void *, usm_allocate, unsigned kind, std::size_t device, std::size_t context, double bytes,
               std::size_t alignment, const element_type *element);
SYCLPAD_IMPORT(status, usm_free, void *address);
SYCLPAD_IMPORT(bool, usm_query, const void *address, usm_facts *result);
SYCLPAD_IMPORT(status, buffer_create, double bytes, const void *user_address, const element_type *element,
               int dimensions, const triple *extent);
SYCLPAD_IMPORT(unsigned, sub_buffer_create, unsigned parent, std::size_t offset, std::size_t bytes);
SYCLPAD_IMPORT(char *, buffer_address, unsigned buffer);
SYCLPAD_IMPORT(unsigned, buffer_release, unsigned buffer, bool is_sub_buffer);
SYCLPAD_IMPORT(unsigned, host_access_begin, unsigned buffer, bool writes, bool in_user_memory, const call_site *site,
               host_use use);

SYCLPAD_IMPORT(unsigned, queue_create, std::size_t device, bool in_order, bool profiling);
SYCLPAD_IMPORT(void, queue_release, unsigned queue);
SYCLPAD_IMPORT(unsigned, command_begin, unsigned queue, const void *site);
SYCLPAD_IMPORT(void, command_depend, unsigned command, unsigned earlier);
SYCLPAD_IMPORT(status, command_access, unsigned command, unsigned buffer, bool writes);
SYCLPAD_IMPORT(status, command_launch, unsigned command, const void *kernel, const void *block, std::size_t block_bytes,
               const launch_shape *shape, std::size_t local_bytes, std::size_t message_bytes);
SYCLPAD_IMPORT(void, command_state_shape, unsigned command, const launch_shape *shape);
SYCLPAD_IMPORT(void, command_copy, unsigned command, void *to, const void *from, std::size_t bytes);
SYCLPAD_IMPORT(void, command_fill, unsigned command, void *to, std::size_t bytes, const void *pattern,
               std::size_t pattern_bytes);
SYCLPAD_IMPORT(status, command_temporary, unsigned command, std::size_t bytes, bool filled_by_host, void **result);
SYCLPAD_IMPORT(void, command_host_task, unsigned command);
SYCLPAD_IMPORT(void, command_update_host, unsigned command, unsigned buffer);
SYCLPAD_IMPORT(void, command_barrier, unsigned command, bool awaits_queue);
SYCLPAD_IMPORT(status, command_submit, unsigned command);
SYCLPAD_IMPORT(void, command_discard, unsigned command);
SYCLPAD_IMPORT(double, command_time, unsigned command, unsigned which);

SYCLPAD_IMPORT(next, wait_step, goal until, unsigned id, patience limit, const call_site *site, unsigned *result);
SYCLPAD_IMPORT(void, host_work_end, unsigned command);
SYCLPAD_IMPORT(unsigned, command_status, unsigned command);
SYCLPAD_IMPORT(void, command_blockers, unsigned command);
SYCLPAD_IMPORT(bool, queue_is_empty, unsigned queue);

// The text or bytes that the last import left.
std::string reply();

// Throws the error that a status stands for, or gives its value.
unsigned check(status result);

} // namespace sycl::detail::runtime

#undef SYCLPAD_IMPORT
