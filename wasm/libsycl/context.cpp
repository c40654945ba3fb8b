#include "state.hpp"

#include <deque>

namespace sycl {
namespace {

struct context_state {
  std::vector<device> devices;
  async_handler on_error;
  property_list properties;
};

// A context holds no resource, so none is ever destroyed, and an index into this table serves as one.
std::deque<context_state> &contexts() {
  [[clang::no_destroy]] static std::deque<context_state> all;
  return all;
}

} // namespace

context::context() : context(property_list()) {}
context::context(const property_list &properties) : context(async_handler(), properties) {}
context::context(const async_handler &on_error, const property_list &properties)
    : context(device(), on_error, properties) {}
context::context(const device &member, const property_list &properties)
    : context(member, async_handler(), properties) {}
context::context(const device &member, const async_handler &on_error, const property_list &properties)
    : context(std::vector<device>{member}, on_error, properties) {}
context::context(const platform &owner, const property_list &properties)
    : context(owner, async_handler(), properties) {}
context::context(const platform &owner, const async_handler &on_error, const property_list &properties)
    : context(owner.get_devices(), on_error, properties) {}
context::context(const std::vector<device> &members, const property_list &properties)
    : context(members, async_handler(), properties) {}

context::context(const std::vector<device> &members, const async_handler &on_error, const property_list &properties)
    : index_(contexts().size()) {
  if (members.empty())
    detail::throw_error(errc::invalid, "a context needs at least one device");
  for (const device &member : members)
    if (member.get_platform() != members[0].get_platform())
      detail::throw_error(errc::invalid, "the devices of a context must belong to one platform");
  contexts().push_back({members, on_error, properties});
}

backend context::get_backend() const noexcept { return get_platform().get_backend(); }
platform context::get_platform() const { return contexts()[index_].devices[0].get_platform(); }
std::vector<device> context::get_devices() const { return contexts()[index_].devices; }
property_list context::properties() const { return contexts()[index_].properties; }

const async_handler &detail::error_handler_of(const context &owner) { return contexts()[index_of(owner)].on_error; }

#define ANSWER(name, ...)                                                                                              \
  template <> info::context::name::return_type context::get_info<info::context::name>() const { return __VA_ARGS__; }
#define AS_ITS_DEVICES(name) ANSWER(name, get_devices()[0].get_info<info::device::name>())

ANSWER(platform, get_platform())
ANSWER(devices, get_devices())
AS_ITS_DEVICES(atomic_memory_order_capabilities)
AS_ITS_DEVICES(atomic_fence_order_capabilities)
AS_ITS_DEVICES(atomic_memory_scope_capabilities)
AS_ITS_DEVICES(atomic_fence_scope_capabilities)

} // namespace sycl
