// Kernel bundles. The program's kernels count as one device image, so a bundle holds either none or all that its
// devices can run. Code is generated when a kernel first runs: what a state changes is which calls are allowed.
#pragma once

#include <sycl/kernel.hpp>
#include <sycl/kernel_handler.hpp>

namespace sycl {

template <bundle_state State> class device_image : public detail::identified<device_image<State>> {
public:
  bool has_kernel(const kernel_id &) const noexcept { return true; }
  bool has_kernel(const kernel_id &id, const device &target) const noexcept { return is_compatible({id}, target); }

private:
  friend kernel_bundle<State>;
  friend detail::internals;
  constexpr device_image() noexcept = default;
  std::size_t identity() const noexcept { return 0; }
};

namespace detail {

// What a bundle is in every state.
class any_bundle : public identified<any_bundle> {
public:
  // Throws unless the devices are some of the context's, and one can run each of the `required` kernels.
  any_bundle(const context &owner, const std::vector<device> &devices, const std::vector<kernel_id> &required,
             bool holds_image = true);
  // The union of these bundles, for these devices.
  any_bundle(const std::vector<any_bundle> &parts, const std::vector<device> &devices);
  explicit any_bundle(const handle &state) noexcept : state_(state) {}

  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  std::vector<kernel_id> get_kernel_ids() const;
  bool has_kernel(const kernel_id &id) const noexcept;
  bool has_kernel(const kernel_id &id, const device &target) const noexcept;
  template <typename KernelName> bool has_kernel() const noexcept { return has_kernel(get_kernel_id<KernelName>()); }
  template <typename KernelName> bool has_kernel(const device &target) const noexcept {
    return has_kernel(get_kernel_id<KernelName>(), target);
  }

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept { return false; }
  template <auto &Id> bool has_specialization_constant() const noexcept { return reads(specialization_key<Id>); }
  template <auto &Id> specialization_value<Id> get_specialization_constant() const {
    return read_specialization<Id>(specializations());
  }

protected:
  kernel kernel_for(const kernel_id &id) const;
  void specialize(std::uint32_t key, const void *value, std::size_t bytes);

private:
  friend internals;
  std::size_t identity() const noexcept { return reinterpret_cast<std::size_t>(state_.get()); }
  bool reads(std::uint32_t key) const noexcept;
  const std::uint32_t *specializations() const noexcept;

  handle state_;
};

bool has_bundle(const context &owner, const std::vector<device> &devices, const std::vector<kernel_id> &required);
std::vector<device> all_devices(const std::vector<any_bundle> &bundles);

} // namespace detail

template <bundle_state State> class kernel_bundle : public detail::any_bundle {
public:
  using device_image_iterator = const device_image<State> *;

  explicit kernel_bundle(const any_bundle &contents) noexcept : any_bundle(contents) {}

  kernel get_kernel(const kernel_id &id) const {
    static_assert(State == bundle_state::executable, "only an executable bundle has kernels: call sycl::build first");
    return kernel_for(id);
  }
  template <typename KernelName> kernel get_kernel() const { return get_kernel(get_kernel_id<KernelName>()); }

  template <auto &Id> void set_specialization_constant(detail::specialization_value<Id> value) {
    static_assert(State == bundle_state::input, "specialization constants can be set only in an input bundle");
    specialize(detail::specialization_key<Id>, &value, sizeof value);
  }

  device_image_iterator begin() const {
    static constexpr device_image<State> image{};
    return &image;
  }
  device_image_iterator end() const { return begin() + !empty(); }
};

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices,
                                       const std::vector<kernel_id> &kernels = {}) {
  return kernel_bundle<State>({owner, devices, kernels});
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<kernel_id> &kernels = {}) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), kernels);
}
template <typename KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices) {
  return kernel_bundle<State>({owner, devices, {get_kernel_id<KernelName>()}});
}
template <typename KernelName, bundle_state State> kernel_bundle<State> get_kernel_bundle(const context &owner) {
  return get_kernel_bundle<KernelName, State>(owner, owner.get_devices());
}
template <bundle_state State, typename Selector,
          typename = std::enable_if_t<std::is_invocable_v<Selector, const device_image<State> &>>>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices, Selector selector) {
  const kernel_bundle<State> whole({owner, devices, {}});
  return whole.empty() || selector(*whole.begin()) ? whole : kernel_bundle<State>({owner, devices, {}, false});
}
template <bundle_state State, typename Selector,
          typename = std::enable_if_t<std::is_invocable_v<Selector, const device_image<State> &>>>
kernel_bundle<State> get_kernel_bundle(const context &owner, Selector selector) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), selector);
}

template <bundle_state State>
bool has_kernel_bundle(const context &owner, const std::vector<device> &devices,
                       const std::vector<kernel_id> &kernels = {}) {
  return detail::has_bundle(owner, devices, kernels);
}
template <bundle_state State> bool has_kernel_bundle(const context &owner, const std::vector<kernel_id> &kernels = {}) {
  return detail::has_bundle(owner, owner.get_devices(), kernels);
}
template <typename KernelName, bundle_state State>
bool has_kernel_bundle(const context &owner, const std::vector<device> &devices) {
  return detail::has_bundle(owner, devices, {get_kernel_id<KernelName>()});
}
template <typename KernelName, bundle_state State> bool has_kernel_bundle(const context &owner) {
  return has_kernel_bundle<KernelName, State>(owner, owner.get_devices());
}

template <bundle_state State> kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles) {
  const std::vector<detail::any_bundle> parts(bundles.begin(), bundles.end());
  return kernel_bundle<State>({parts, detail::all_devices(parts)});
}

kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input> &input,
                                            const property_list & = {});
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input> &input,
                                            const std::vector<device> &devices, const property_list & = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object> &object,
                                             const property_list & = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object> &object,
                                             const std::vector<device> &devices, const property_list & = {});
kernel_bundle<bundle_state::executable> link(const std::vector<kernel_bundle<bundle_state::object>> &objects,
                                             const property_list & = {});
kernel_bundle<bundle_state::executable> link(const std::vector<kernel_bundle<bundle_state::object>> &objects,
                                             const std::vector<device> &devices, const property_list & = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input> &input,
                                              const property_list & = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input> &input,
                                              const std::vector<device> &devices, const property_list & = {});

} // namespace sycl

template <sycl::bundle_state State> struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::identity_hash {};
template <sycl::bundle_state State> struct std::hash<sycl::device_image<State>> : sycl::detail::identity_hash {};
