#include "state.hpp"
#include "wait.hpp"

#include <sycl/usm.hpp>

namespace sycl {
namespace {

namespace runtime = detail::runtime;

bool find_allocation(const void *address, const context &owner, runtime::usm_facts &facts) {
  return runtime::usm_query(address, &facts) && facts.context == detail::index_of(owner);
}

} // namespace

device detail::first_device(const context &owner) { return owner.get_devices()[0]; }

void *detail::allocate_usm(usm::alloc kind, std::size_t alignment, std::uint64_t count, const element_type &element,
                           const device &target, const context &owner) {
  if (kind != usm::alloc::host && !contains(owner.get_devices(), target))
    throw_error(errc::invalid, "the device of a USM allocation must be one of its context's");
  if (count == 0 || kind == usm::alloc::unknown || (alignment & (alignment - 1)) != 0)
    return nullptr;
  return runtime::usm_allocate(static_cast<unsigned>(kind), index_of(target), index_of(owner),
                               static_cast<double>(count) * element.bytes, alignment, &element);
}

void free(void *address, const context &) {
  if (!address)
    return;
  detail::settle();
  runtime::check(runtime::usm_free(address));
}

void free(void *address, const queue &target) { free(address, target.get_context()); }

usm::alloc get_pointer_type(const void *address, const context &owner) {
  runtime::usm_facts facts;
  return find_allocation(address, owner, facts) ? static_cast<usm::alloc>(facts.kind) : usm::alloc::unknown;
}

device get_pointer_device(const void *address, const context &owner) {
  runtime::usm_facts facts;
  if (!find_allocation(address, owner, facts))
    detail::throw_error(errc::invalid, "the pointer is not within a USM allocation of this context");
  const bool is_host = static_cast<usm::alloc>(facts.kind) == usm::alloc::host;
  return is_host ? detail::first_device(owner) : detail::from_index<device>(facts.device);
}

} // namespace sycl
