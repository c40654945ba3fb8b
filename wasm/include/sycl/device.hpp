#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/identity.hpp>
#include <sycl/detail/selector_ref.hpp>
#include <sycl/exception.hpp>
#include <sycl/info/device.hpp>

namespace sycl {

class device : public detail::identified<device> {
public:
  device();
  explicit device(detail::selector_ref selector);

  backend get_backend() const noexcept;
  platform get_platform() const;
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool is_host() const { return has(aspect::host); }
  bool has(aspect feature) const;
  bool has_extension(const std::string &name) const;

  template <typename Descriptor> detail::answer_t<Descriptor, device> get_info() const;
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }

  // SYCL 1.2.1 spells this descriptor without its dimensions.
  template <template <int> class Descriptor> auto get_info() const { return get_info<Descriptor<3>>(); }

  template <info::partition_property, typename Partition = std::vector<std::size_t>>
  std::vector<device> create_sub_devices(const Partition &) const {
    detail::throw_error(errc::feature_not_supported, "this device cannot be partitioned into sub-devices");
  }

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

private:
  friend detail::factory;
  friend detail::internals;
  explicit device(detail::table_index index) noexcept : index_(index.value) {}
  std::size_t identity() const noexcept { return index_; }

  std::size_t index_;
};

} // namespace sycl

template <> struct std::hash<sycl::device> : sycl::detail::identity_hash {};
