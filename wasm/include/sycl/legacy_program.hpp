// SYCL 1.2.1's program class, over kernel bundles. Only <CL/sycl.hpp> has it, since newer programs use the name freely.
#pragma once

#include <sycl/kernel_bundle.hpp>

namespace sycl {

enum class program_state { none, compiled, linked };

class program {
public:
  explicit program(const context &owner, const property_list & = {}) : program(owner, owner.get_devices()) {}
  program(const context &owner, const std::vector<device> &devices, const property_list & = {})
      : bundle_(get_kernel_bundle<bundle_state::executable>(owner, devices)) {}

  template <typename KernelName> void compile_with_kernel_type(const std::string & = "") {
    get_kernel_id<KernelName>();
    advance(program_state::none, program_state::compiled);
  }
  void link(const std::string & = "") { advance(program_state::compiled, program_state::linked); }
  template <typename KernelName> void build_with_kernel_type(const std::string & = "") {
    compile_with_kernel_type<KernelName>();
    link();
  }

  template <typename KernelName> bool has_kernel() const { return bundle_.has_kernel<KernelName>(); }
  template <typename KernelName> kernel get_kernel() const {
    require(program_state::linked);
    return bundle_.get_kernel<KernelName>();
  }

  context get_context() const { return bundle_.get_context(); }
  std::vector<device> get_devices() const { return bundle_.get_devices(); }
  program_state get_state() const { return *state_; }
  bool is_host() const { return false; }

private:
  void require(program_state state) const {
    if (*state_ != state)
      detail::throw_error(errc::invalid, "a program is compiled once, then linked once, and only then has kernels");
  }
  void advance(program_state from, program_state to) {
    require(from);
    *state_ = to;
  }

  kernel_bundle<bundle_state::executable> bundle_;
  std::shared_ptr<program_state> state_ = std::make_shared<program_state>();
};

} // namespace sycl
