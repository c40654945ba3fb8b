// Kernel bundles, and the values of specialization constants.
#include "state.hpp"

#include <sycl/kernel_bundle.hpp>

#include <cstring>

namespace sycl {
namespace detail {
namespace {

std::vector<std::uint32_t> &used_specializations() {
  [[clang::no_destroy]] static std::vector<std::uint32_t> keys;
  return keys;
}

void check_devices(const std::vector<device> &devices, const std::vector<device> &allowed) {
  if (devices.empty())
    throw_error(errc::invalid, "a kernel bundle needs at least one device");
  for (const device &member : devices)
    if (!contains(allowed, member))
      throw_error(errc::invalid,
                  "a kernel bundle's devices must belong to its context, and to the bundles it is made from");
}

bool runs_on_any(const kernel_id &id, const std::vector<device> &devices) {
  return std::any_of(devices.begin(), devices.end(), [&](const device &target) { return is_compatible({id}, target); });
}

std::vector<device> distinct(const std::vector<device> &devices) {
  std::vector<device> kept;
  for (const device &member : devices)
    if (!contains(kept, member))
      kept.push_back(member);
  return kept;
}

} // namespace

void specialization_table::set(std::uint32_t key, const void *value, std::size_t bytes) {
  const std::size_t entry = find_specialization(data(), key) - data();
  if (data()[entry] == end_) {
    const std::size_t count = (bytes + sizeof end_ - 1) / sizeof end_;
    words_.resize(entry + 2 + count + 1, end_);
    words_[entry] = key;
    words_[entry + 1] = count;
  }
  std::memcpy(&words_[entry + 2], value, bytes);
}

void specialization_table::merge(const specialization_table &other) {
  for (const std::uint32_t *entry = other.data(); *entry != end_; entry += 2 + entry[1])
    set(entry[0], entry + 2, entry[1] * sizeof end_);
}

bool note_specialization_use(std::uint32_t key) {
  used_specializations().push_back(key);
  return true;
}

any_bundle::any_bundle(const context &owner, const std::vector<device> &devices, const std::vector<kernel_id> &required,
                       bool holds_image)
    : state_(new bundle_contents(owner, distinct(devices), holds_image)) {
  check_devices(devices, owner.get_devices());
  for (const kernel_id &id : required)
    if (!has_kernel(id))
      throw_error(errc::invalid, std::string("none of the bundle's devices can run kernel ") + id.get_name());
}

any_bundle::any_bundle(const std::vector<any_bundle> &parts, const std::vector<device> &devices) {
  check_devices(devices, all_devices(parts));
  state_ = handle(new bundle_contents(parts[0].get_context(), distinct(devices), false));
  auto &contents = state_.as<bundle_contents>();
  for (const any_bundle &part : parts) {
    const auto &other = part.state_.as<bundle_contents>();
    if (other.owner != contents.owner)
      throw_error(errc::invalid, "kernel bundles of different contexts cannot be combined");
    contents.holds_image |= other.holds_image;
    contents.specializations.merge(other.specializations);
  }
}

bool any_bundle::empty() const noexcept { return get_kernel_ids().empty(); }
backend any_bundle::get_backend() const noexcept { return get_context().get_backend(); }
context any_bundle::get_context() const noexcept { return state_.as<bundle_contents>().owner; }
std::vector<device> any_bundle::get_devices() const noexcept { return state_.as<bundle_contents>().devices; }

std::vector<kernel_id> any_bundle::get_kernel_ids() const {
  std::vector<kernel_id> held;
  for (const kernel_id &id : sycl::get_kernel_ids())
    if (has_kernel(id))
      held.push_back(id);
  return held;
}

bool any_bundle::has_kernel(const kernel_id &id) const noexcept {
  return state_.as<bundle_contents>().holds_image && runs_on_any(id, get_devices());
}

bool any_bundle::has_kernel(const kernel_id &id, const device &target) const noexcept {
  return has_kernel(id) && contains(get_devices(), target) && is_compatible({id}, target);
}

kernel any_bundle::kernel_for(const kernel_id &id) const {
  if (!has_kernel(id))
    throw_error(errc::invalid, std::string("the bundle does not hold kernel ") + id.get_name());
  return factory::make<kernel>(state_, id);
}

bool any_bundle::contains_specialization_constants() const noexcept {
  return !empty() && !used_specializations().empty();
}
bool any_bundle::reads(std::uint32_t key) const noexcept { return !empty() && contains(used_specializations(), key); }

const std::uint32_t *any_bundle::specializations() const noexcept {
  return state_.as<bundle_contents>().specializations.data();
}

void any_bundle::specialize(std::uint32_t key, const void *value, std::size_t bytes) {
  state_.as<bundle_contents>().specializations.set(key, value, bytes);
}

bool has_bundle(const context &owner, const std::vector<device> &devices, const std::vector<kernel_id> &required) {
  const any_bundle whole(owner, devices, {});
  return !whole.empty() &&
         std::all_of(required.begin(), required.end(), [&](const kernel_id &id) { return whole.has_kernel(id); });
}

std::vector<device> all_devices(const std::vector<any_bundle> &bundles) {
  std::vector<device> devices;
  for (const any_bundle &bundle : bundles)
    for (const device &member : bundle.get_devices())
      devices.push_back(member);
  return distinct(devices);
}

} // namespace detail

namespace {

using input_bundle = kernel_bundle<bundle_state::input>;
using object_bundle = kernel_bundle<bundle_state::object>;
using executable_bundle = kernel_bundle<bundle_state::executable>;

std::vector<device> common_devices(const std::vector<object_bundle> &bundles) {
  std::vector<device> common;
  for (const device &member : detail::all_devices({bundles.begin(), bundles.end()}))
    if (std::all_of(bundles.begin(), bundles.end(),
                    [&](const object_bundle &bundle) { return detail::contains(bundle.get_devices(), member); }))
      common.push_back(member);
  return common;
}

} // namespace

object_bundle compile(const input_bundle &input, const std::vector<device> &devices, const property_list &) {
  return object_bundle(detail::any_bundle({input}, devices));
}
object_bundle compile(const input_bundle &input, const property_list &) { return compile(input, input.get_devices()); }

executable_bundle link(const std::vector<object_bundle> &objects, const std::vector<device> &devices,
                       const property_list &) {
  detail::check_devices(devices, common_devices(objects));
  return executable_bundle(detail::any_bundle({objects.begin(), objects.end()}, devices));
}
executable_bundle link(const std::vector<object_bundle> &objects, const property_list &) {
  return link(objects, common_devices(objects));
}
executable_bundle link(const object_bundle &object, const std::vector<device> &devices, const property_list &) {
  return link(std::vector{object}, devices);
}
executable_bundle link(const object_bundle &object, const property_list &) {
  return link(object, object.get_devices());
}

executable_bundle build(const input_bundle &input, const std::vector<device> &devices, const property_list &) {
  return link(compile(input, devices));
}
executable_bundle build(const input_bundle &input, const property_list &) { return link(compile(input)); }

} // namespace sycl
