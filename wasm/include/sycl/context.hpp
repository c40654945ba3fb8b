#pragma once

#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

class context : public detail::identified<context>, public detail::with_properties<context> {
public:
  context();
  explicit context(const property_list &properties);
  explicit context(const async_handler &on_error, const property_list &properties = {});
  explicit context(const device &member, const property_list &properties = {});
  explicit context(const device &member, const async_handler &on_error, const property_list &properties = {});
  explicit context(const platform &owner, const property_list &properties = {});
  explicit context(const platform &owner, const async_handler &on_error, const property_list &properties = {});
  explicit context(const std::vector<device> &members, const property_list &properties = {});
  explicit context(const std::vector<device> &members, const async_handler &on_error,
                   const property_list &properties = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;
  bool is_host() const { return get_platform().is_host(); }

  template <typename Descriptor> detail::answer_t<Descriptor, context> get_info() const;
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }

private:
  friend detail::factory;
  friend detail::internals;
  explicit context(detail::table_index index) noexcept : index_(index.value) {}
  std::size_t identity() const noexcept { return index_; }
  property_list properties() const;

  std::size_t index_;
};

} // namespace sycl

template <> struct std::hash<sycl::context> : sycl::detail::identity_hash {};
