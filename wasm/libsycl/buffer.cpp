// Buffers, and the accessors that point into them.
#include "check_notes.hpp"
#include "state.hpp"
#include "wait.hpp"

#include <sycl/handler.hpp>

#include <cstring>

namespace sycl::detail {
namespace {

struct buffer_state final : shared_object {
  buffer_state(unsigned id, std::size_t bytes, char *host_memory, const property_list &properties, handle parent = {})
      : id(id), bytes(bytes), arena(runtime::buffer_address(id)), host_memory(host_memory), properties(properties),
        parent(std::move(parent)) {}

  ~buffer_state() override {
    const bool returns_home = !parent.get() && host_copy();
    if (returns_home || (writes_back && destination.get())) {
      const unsigned reading = begin_host_access(runtime::host_use::write_back, false);
      if (!returns_home)
        destination.as<final_data>().write(host_copy() ? host_copy() : arena, bytes);
      runtime::host_work_end(reading);
    }
    // Only host memory must outlive the commands on a buffer, so only then can this wait be a deadlock.
    wait_for(runtime::goal::command_complete, runtime::buffer_release(id, parent.get()),
             has_host_source ? runtime::patience::forever : runtime::patience::until_stuck);
  }

  // The user's memory, where host accessors point as they do in DPC++, unless the results are not to go there.
  char *host_copy() const {
    if (!parent.get())
      return writes_back && !is_redirected ? host_memory : nullptr;
    return parent.as<buffer_state>().host_copy() ? host_memory : nullptr;
  }

  unsigned begin_host_access(runtime::host_use use, bool writes, call_site site = {}) const {
    const unsigned command = runtime::host_access_begin(id, writes, host_copy(), &site, use);
    wait_for(runtime::goal::command_started, command, runtime::patience::forever, site);
    return command;
  }

  const unsigned id;
  const std::size_t bytes;
  char *const arena;
  // Null unless the buffer was made from writable memory.
  char *const host_memory;
  const property_list properties;
  const handle parent;
  handle owned_memory;
  handle destination;
  bool has_host_source = false;
  bool writes_back = true;
  bool is_redirected = false;
};

struct host_hold final : shared_object {
  host_hold(handle buffer, unsigned command) : buffer(std::move(buffer)), command(command) {}
  ~host_hold() override { runtime::host_work_end(command); }

  const handle buffer;
  const unsigned command;
};

struct pointer_destination final : final_data {
  explicit pointer_destination(void *address) : address(address) {}
  void write(const void *contents, std::size_t bytes) override { std::memmove(address, contents, bytes); }
  void *address;
};

double bytes_of(const triple &extent, std::size_t element_bytes) {
  return 1.0 * extent[0] * extent[1] * extent[2] * element_bytes;
}

void check_within(const triple &extent, const triple &offset, const triple &size, const char *what) {
  for (int d = 0; d < 3; ++d)
    if (size[d] > extent[d] || offset[d] > extent[d] - size[d])
      throw_error(errc::invalid, std::string(what) + " runs past the end of its buffer: in dimension " +
                                     std::to_string(d) + " it has " + std::to_string(size[d]) + " elements from " +
                                     std::to_string(offset[d]) + ", and the buffer has " + std::to_string(extent[d]));
}

// After its first dimension with more than one element, a contiguous box spans the whole array.
bool is_contiguous(const triple &extent, const triple &size) {
  return (size[0] <= 1 || size[1] == extent[1]) && (size[0] * size[1] <= 1 || size[2] == extent[2]);
}

// A call from buffer::get_host_access has no line of the user's.
call_site user_site(call_site site) {
  return site.file && std::string_view(site.file).find("/sycl/buffer.hpp") == std::string_view::npos ? site
                                                                                                     : call_site();
}

} // namespace

buffer_base::buffer_base(const triple &extent, int dimensions, const element_type &element, host_data source,
                         const property_list &properties)
    : extent_(extent), element_bytes_(element.bytes) {
  const unsigned id = runtime::check(
      runtime::buffer_create(bytes_of(extent, element.bytes), source.address, &element, dimensions, &extent));
  char *writable = source.is_writable ? static_cast<char *>(const_cast<void *>(source.address)) : nullptr;
  state_ = handle(new buffer_state(id, byte_size(), writable, properties));
  state_.as<buffer_state>().has_host_source = source.address;
}

buffer_base::buffer_base(const buffer_base &parent, const triple &offset, const triple &extent)
    : extent_(extent), element_bytes_(parent.element_bytes_) {
  if (parent.is_sub_buffer())
    throw_error(errc::invalid, "a sub-buffer cannot be made from another sub-buffer");
  check_within(parent.extent_, offset, extent, "the sub-buffer");
  if (!is_contiguous(parent.extent_, extent))
    throw_error(errc::invalid, "a sub-buffer must be a contiguous part of its buffer");

  const auto &whole = parent.state_.as<buffer_state>();
  const std::size_t start = linear_index(offset, parent.extent_) * element_bytes_;
  state_ = handle(new buffer_state(runtime::sub_buffer_create(whole.id, start, byte_size()), byte_size(),
                                   whole.host_memory ? whole.host_memory + start : nullptr, whole.properties,
                                   parent.state_));
}

buffer_base::buffer_base(const buffer_base &original, const triple &extent, std::size_t element_bytes)
    : extent_(extent), element_bytes_(element_bytes), state_(original.state_) {
  if (bytes_of(extent, element_bytes) != original.byte_size())
    throw_error(errc::invalid, "a reinterpreted buffer must have the same size as the original, " +
                                   std::to_string(original.byte_size()) + " bytes");
}

bool buffer_base::is_sub_buffer() const { return state_.as<buffer_state>().parent.get(); }
void buffer_base::set_write_back(bool enabled) { state_.as<buffer_state>().writes_back = enabled; }
property_list buffer_base::properties() const { return state_.as<buffer_state>().properties; }
void buffer_base::own(handle host_memory) { state_.as<buffer_state>().owned_memory = std::move(host_memory); }

void *buffer_base::initial_contents() {
  const auto &state = state_.as<buffer_state>();
  runtime::host_work_end(state.begin_host_access(runtime::host_use::initial_contents, true));
  return state.arena;
}

void buffer_base::send_to(handle destination) {
  auto &state = state_.as<buffer_state>();
  state.destination = std::move(destination);
  state.is_redirected = true;
}

void buffer_base::send_to(void *destination) {
  send_to(destination ? handle(new pointer_destination(destination)) : handle());
}

buffer_access::buffer_access(const buffer_base &source, handler *commands, access_mode mode,
                             const property_list &properties)
    : buffer_access(source, commands, mode, properties, source.extent_, {}) {}

buffer_access::buffer_access(const buffer_base &source, handler *commands, access_mode mode,
                             const property_list &properties, const triple &size, const triple &offset)
    : size(size), extent(source.extent_), offset(offset), writes(mode != access_mode::read),
      no_init(properties.has_property<property::no_init>()), is_placeholder(!commands) {
  check_within(extent, offset, size, "the accessor");
  if (no_init && !writes)
    throw_error(errc::invalid, "no_init makes no sense for a read-only accessor");

  static unsigned last_serial = 0;
  const auto &state = source.state_.as<buffer_state>();
  address = state.arena + first_index() * source.element_bytes_;
  buffer = state.id;
  serial = ++last_serial;
  has_host_memory = state.host_copy();
  if (commands)
    commands->add_access(*this);
  if (__syclpad_check_note_accessor) {
    const bool discards = no_init || mode == access_mode::discard_write || mode == access_mode::discard_read_write;
    const bool is_plain = commands && discards && is_contiguous(extent, size);
    __syclpad_check_note_accessor(commands ? internals::state<command_group>(*commands)->id : 0, address,
                                  is_plain ? size.product() * source.element_bytes_ : 0, has_host_memory);
  }
}

host_access::host_access(const buffer_base &source, access_mode mode, const property_list &properties,
                         const triple &size, const triple &offset, call_site site)
    : buffer_access(source, nullptr, mode, properties, size, offset) {
  const handle &owner = internals::state(source);
  const auto &state = owner.as<buffer_state>();
  if (has_host_memory)
    address = state.host_memory + (address - state.arena);
  hold = handle(new host_hold(owner, state.begin_host_access(runtime::host_use::accessor, writes, user_site(site))));
}

} // namespace sycl::detail
