#pragma once

#include <sycl/device.hpp>
#include <sycl/info/descriptors.hpp>

namespace sycl {

class platform : public detail::identified<platform> {
public:
  platform();
  explicit platform(detail::selector_ref selector);

  backend get_backend() const noexcept;
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect feature) const;
  bool has_extension(const std::string &name) const;
  bool is_host() const { return has(aspect::host); }

  // The context that queues get unless they are given one.
  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

  template <typename Descriptor> detail::answer_t<Descriptor, platform> get_info() const;
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }

  static std::vector<platform> get_platforms();

private:
  friend detail::factory;
  friend detail::internals;
  explicit platform(const device &first) noexcept : state_(first) {}
  std::size_t identity() const noexcept { return detail::internals::identity(state_); }

  // Its first device.
  device state_;
};

} // namespace sycl

template <> struct std::hash<sycl::platform> : sycl::detail::identity_hash {};
