// A handler's copies and fills.
#include "state.hpp"

#include <sycl/handler.hpp>

namespace sycl {
namespace {

namespace runtime = detail::runtime;
using detail::buffer_access;

struct stretch {
  char *address;
  std::size_t bytes;
};

// The memory that an accessor covers, in as few contiguous stretches as possible.
std::vector<stretch> stretches_of(const buffer_access &access, std::size_t element_bytes) {
  const detail::triple &size = access.size, &extent = access.extent;
  const bool whole_rows = size[2] == extent[2];
  const bool whole_planes = whole_rows && size[1] == extent[1];
  const std::size_t planes = whole_planes ? 1 : size[0];
  const std::size_t rows = whole_rows ? 1 : size[1];
  std::vector<stretch> stretches;
  for (std::size_t plane = 0; plane < planes; ++plane)
    for (std::size_t row = 0; row < rows; ++row)
      stretches.push_back({access.first() + (plane * extent[1] + row) * extent[2] * element_bytes,
                           size.product() / planes / rows * element_bytes});
  return stretches;
}

// The destination is at least as large as the source.
void add_copies(unsigned command, const std::vector<stretch> &source, std::vector<stretch> destination) {
  auto to = destination.begin();
  for (stretch from : source) {
    while (from.bytes > 0) {
      const std::size_t bytes = std::min(from.bytes, to->bytes);
      runtime::command_copy(command, to->address, from.address, bytes);
      from = {from.address + bytes, from.bytes - bytes};
      *to = {to->address + bytes, to->bytes - bytes};
      if (to->bytes == 0)
        ++to;
    }
  }
}

std::vector<stretch> contiguous(const void *address, std::size_t bytes) {
  return {{static_cast<char *>(const_cast<void *>(address)), bytes}};
}

} // namespace

std::size_t detail::checked_bytes(std::uint64_t count, std::size_t element_bytes) {
  return checked_size(static_cast<double>(count) * element_bytes);
}

void handler::memcpy(void *destination, const void *source, std::uint64_t bytes) {
  begin_action();
  runtime::command_copy(state_->id, destination, source, detail::checked_bytes(bytes, 1));
}

void handler::memset(void *destination, int value, std::uint64_t bytes) {
  fill(destination, static_cast<unsigned char>(value), bytes);
}

void handler::fill_memory(void *destination, std::uint64_t count, const void *pattern, std::size_t pattern_bytes) {
  begin_action();
  runtime::command_fill(state_->id, destination, detail::checked_bytes(count, pattern_bytes), pattern, pattern_bytes);
}

// Both are hints. Memory moves when a kernel needs it, so each only takes its place in the order of commands.
void handler::prefetch(const void *, std::size_t) { begin_action(); }
void handler::mem_advise(const void *, std::size_t, int) { begin_action(); }

void handler::fill_access(const buffer_access &destination, const void *pattern, std::size_t pattern_bytes) {
  begin_action();
  add_access(destination);
  for (const stretch &to : stretches_of(destination, pattern_bytes))
    runtime::command_fill(state_->id, to.address, to.bytes, pattern, pattern_bytes);
}

void handler::copy_in(const void *source, const buffer_access &destination, std::size_t element_bytes) {
  begin_action();
  add_access(destination);
  add_copies(state_->id, contiguous(source, destination.size.product() * element_bytes),
             stretches_of(destination, element_bytes));
}

void handler::copy_out(const buffer_access &source, std::size_t element_bytes, void *destination) {
  begin_action();
  add_access(source);
  add_copies(state_->id, stretches_of(source, element_bytes),
             contiguous(destination, source.size.product() * element_bytes));
}

void handler::copy_between(const buffer_access &source, std::size_t source_element_bytes,
                           const buffer_access &destination, std::size_t destination_element_bytes) {
  begin_action();
  const std::size_t bytes = source.size.product() * source_element_bytes;
  const std::size_t room = destination.size.product() * destination_element_bytes;
  if (room < bytes)
    detail::throw_error(errc::invalid, "a copy of " + std::to_string(bytes) + " bytes does not fit an accessor of " +
                                           std::to_string(room));
  add_access(source);
  add_access(destination);
  add_copies(state_->id, stretches_of(source, source_element_bytes),
             stretches_of(destination, destination_element_bytes));
}

void handler::update_host_memory(const buffer_access &access) {
  begin_action();
  add_access(access);
  if (access.has_host_memory)
    runtime::command_update_host(state_->id, access.buffer);
}

} // namespace sycl
