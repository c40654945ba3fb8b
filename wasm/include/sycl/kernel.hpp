// A kernel of the program, and its identifier.
#pragma once

#include <sycl/context.hpp>
#include <sycl/detail/handle.hpp>

namespace sycl {

enum class bundle_state { input, object, executable };
template <bundle_state State> class kernel_bundle;

class kernel_id : public detail::identified<kernel_id> {
public:
  const char *get_name() const noexcept;

private:
  friend detail::factory;
  friend detail::internals;
  explicit kernel_id(detail::table_index index) noexcept : index_(index.value) {}
  std::size_t identity() const noexcept { return index_; }

  std::size_t index_;
};

namespace detail {
kernel_id find_kernel(const char *name);
}

template <typename KernelName> kernel_id get_kernel_id() {
  return detail::find_kernel(__builtin_sycl_unique_stable_name(KernelName));
}

std::vector<kernel_id> get_kernel_ids();

bool is_compatible(const std::vector<kernel_id> &kernels, const device &target);
template <typename KernelName> bool is_compatible(const device &target) {
  return is_compatible({get_kernel_id<KernelName>()}, target);
}

class kernel : public detail::identified<kernel> {
public:
  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <typename Descriptor> auto get_info() const {
    return detail::answer_t<Descriptor, kernel>(answer<Descriptor>());
  }
  template <typename Descriptor> auto get_info(const device &target) const {
    return detail::answer_t<Descriptor, detail::kernel_on_device>(answer<Descriptor>(target));
  }
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }

  // SYCL 1.2.1.
  template <typename Descriptor> auto get_work_group_info(const device &target) const {
    return get_info<Descriptor>(target);
  }

private:
  friend detail::factory;
  friend detail::internals;
  kernel(const detail::handle &bundle, kernel_id id) noexcept : bundle_(bundle), state_(id) {}
  std::size_t identity() const noexcept { return detail::internals::identity(state_); }
  template <typename Descriptor> typename Descriptor::return_type answer() const;
  template <typename Descriptor> typename Descriptor::return_type answer(const device &target) const;

  detail::handle bundle_;
  kernel_id state_;
};

} // namespace sycl

template <> struct std::hash<sycl::kernel_id> : sycl::detail::identity_hash {};
template <> struct std::hash<sycl::kernel> : sycl::detail::identity_hash {};
