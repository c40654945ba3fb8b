#include "state.hpp"

#include <map>

namespace sycl {

platform::platform() : platform(device().get_platform()) {}

platform::platform(detail::selector_ref selector) : platform(device(selector).get_platform()) {}

backend platform::get_backend() const noexcept { return state_.get_backend(); }

std::vector<device> platform::get_devices(info::device_type type) const {
  if (type == info::device_type::automatic)
    return {state_};
  std::vector<device> members;
  for (const device &candidate : device::get_devices(type))
    if (candidate.get_platform() == *this)
      members.push_back(candidate);
  return members;
}

bool platform::has(aspect feature) const {
  const std::vector<device> members = get_devices();
  return std::all_of(members.begin(), members.end(), [&](const device &member) { return member.has(feature); });
}

bool platform::has_extension(const std::string &name) const { return state_.has_extension(name); }

context platform::khr_get_default_context() const {
  [[clang::no_destroy]] static std::map<std::size_t, context> defaults;
  return defaults.try_emplace(identity(), *this).first->second;
}

context platform::ext_oneapi_get_default_context() const { return khr_get_default_context(); }

std::vector<platform> platform::get_platforms() {
  std::vector<platform> platforms;
  for (const device &member : device::get_devices())
    if (!detail::contains(platforms, member.get_platform()))
      platforms.push_back(member.get_platform());
  return platforms;
}

#define ANSWER(name, ...)                                                                                              \
  template <> info::platform::name::return_type platform::get_info<info::platform::name>() const { return __VA_ARGS__; }

ANSWER(name, detail::device_text(state_, "platform_name"))
ANSWER(vendor, detail::device_text(state_, "platform_vendor"))
ANSWER(version, detail::device_text(state_, "platform_version"))
ANSWER(profile, state_.get_info<info::device::profile>())
ANSWER(extensions, state_.get_info<info::device::extensions>())

} // namespace sycl
