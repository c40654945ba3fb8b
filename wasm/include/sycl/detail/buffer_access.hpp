// What an accessor to a buffer is apart from its element type. Its constructors are prebuilt.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/buffer_base.hpp>
#include <sycl/detail/call_site.hpp>

namespace sycl {
class handler;
}

namespace sycl::detail {

// Plain data, which a kernel captures as it is: a buffer has the same address on every device.
struct buffer_access {
  buffer_access() = default;
  // Without a handler, it is a placeholder.
  buffer_access(const buffer_base &source, handler *commands, access_mode mode, const property_list &properties);
  buffer_access(const buffer_base &source, handler *commands, access_mode mode, const property_list &properties,
                const triple &size, const triple &offset);

  // The element at the offset.
  char *first() const noexcept { return address; }
  std::size_t first_index() const noexcept { return linear_index(offset, extent); }
  std::size_t identity() const noexcept { return serial; }

  char *address = nullptr;
  triple size{};
  triple extent{};
  triple offset{};
  unsigned buffer = 0;
  unsigned serial = 0;
  bool writes = false;
  bool no_init = false;
  bool is_placeholder = false;
  bool has_host_memory = false;
};

// Later commands on the buffer wait until the last copy of this is destroyed.
struct host_access : buffer_access {
  host_access() = default;
  explicit host_access(const buffer_access &for_host_task) noexcept : buffer_access(for_host_task) {}
  host_access(const buffer_base &source, access_mode mode, const property_list &properties, const triple &size,
              const triple &offset, call_site site);

  handle hold;
};

} // namespace sycl::detail
