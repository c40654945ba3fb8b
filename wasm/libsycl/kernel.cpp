// Kernel identifiers, and what a kernel says of itself.
#include "state.hpp"

#include <sycl/kernel_bundle.hpp>

namespace sycl {
namespace {

namespace runtime = detail::runtime;

const std::vector<std::string> &kernel_names() {
  [[clang::no_destroy]] static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    for (std::size_t index = 0; index < runtime::kernel_count(); ++index) {
      runtime::kernel_name(index);
      found.push_back(runtime::reply());
    }
    return found;
  }();
  return names;
}

unsigned kernel_number(const kernel_id &id, const char *name) {
  return runtime::kernel_number(detail::index_of(id), name);
}

// All zeros if the kernel requires no size.
range<3> required_group_size(const kernel_id &id) {
  return {kernel_number(id, "required_z"), kernel_number(id, "required_y"), kernel_number(id, "required_x")};
}

std::size_t largest_group(const kernel_id &id, const device &target) {
  const std::size_t required = required_group_size(id).size();
  return required > 0 ? required : target.get_info<info::device::max_work_group_size>();
}

std::string attributes_of(const kernel_id &id) {
  const range<3> size = required_group_size(id);
  if (size.size() == 0)
    return "";
  return "reqd_work_group_size(" + std::to_string(size[0]) + "," + std::to_string(size[1]) + "," +
         std::to_string(size[2]) + ")";
}

} // namespace

const char *kernel_id::get_name() const noexcept { return kernel_names()[index_].c_str(); }

kernel_id detail::find_kernel(const char *name) {
  const auto found = std::find(kernel_names().begin(), kernel_names().end(), name);
  if (found == kernel_names().end())
    throw_error(errc::runtime, std::string("the program has no kernel named ") + name);
  return from_index<kernel_id>(found - kernel_names().begin());
}

std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> ids;
  for (std::size_t index = 0; index < runtime::kernel_count(); ++index)
    ids.push_back(detail::from_index<kernel_id>(index));
  return ids;
}

bool is_compatible(const std::vector<kernel_id> &kernels, const device &target) {
  return std::all_of(kernels.begin(), kernels.end(), [&](const kernel_id &id) {
    return runtime::kernel_runs_on(detail::index_of(id), detail::index_of(target));
  });
}

backend kernel::get_backend() const noexcept { return get_context().get_backend(); }
context kernel::get_context() const { return get_kernel_bundle().get_context(); }

kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return kernel_bundle<bundle_state::executable>(detail::any_bundle(bundle_));
}

template <> std::string kernel::answer<info::kernel::function_name>() const { return state_.get_name(); }
template <> std::string kernel::answer<info::kernel::attributes>() const { return attributes_of(state_); }

template <> std::uint32_t kernel::answer<info::kernel::num_args>() const {
  detail::throw_error(errc::invalid, "info::kernel::num_args is only for built-in kernels and those of a backend");
}

template <> range<3> kernel::answer<info::kernel_device_specific::global_work_size>(const device &) const {
  detail::throw_error(errc::invalid, "global_work_size is only for built-in kernels and custom devices");
}

#define ANSWER(name, ...)                                                                                              \
  template <>                                                                                                          \
  info::kernel_device_specific::name::return_type kernel::answer<info::kernel_device_specific::name>(                  \
      [[maybe_unused]] const device &target) const {                                                                   \
    return __VA_ARGS__;                                                                                                \
  }

ANSWER(work_group_size, largest_group(state_, target))
ANSWER(compile_work_group_size, required_group_size(state_))
ANSWER(preferred_work_group_size_multiple, kernel_number(state_, "sub_group_size"))
ANSWER(max_sub_group_size, kernel_number(state_, "sub_group_size"))
ANSWER(compile_sub_group_size, kernel_number(state_, "required_sub_group_size"))
ANSWER(max_num_sub_groups, (largest_group(state_, target) - 1) / kernel_number(state_, "sub_group_size") + 1)
ANSWER(compile_num_sub_groups, 0)
ANSWER(private_mem_size, kernel_number(state_, "private_bytes"))

} // namespace sycl
