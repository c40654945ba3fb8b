// SYCL 1.2.1's exception classes. Only <CL/sycl.hpp> has them: sycl::runtime_error would make the standard one
// ambiguous in a newer program that uses both namespaces.
#pragma once

#include <sycl/exception.hpp>

namespace sycl {

#define SYCLPAD_EXCEPTION_CLASS(name, base, default_code)                                                              \
  class name : public base {                                                                                           \
  public:                                                                                                              \
    explicit name(const std::string &message = "", errc code = errc::default_code) : base(message, code) {}            \
  };

class runtime_error : public exception {
public:
  explicit runtime_error(const std::string &message = "", errc code = errc::runtime) : exception(code, message) {}
};
SYCLPAD_EXCEPTION_CLASS(kernel_error, runtime_error, kernel)
SYCLPAD_EXCEPTION_CLASS(accessor_error, runtime_error, accessor)
SYCLPAD_EXCEPTION_CLASS(nd_range_error, runtime_error, nd_range)
SYCLPAD_EXCEPTION_CLASS(event_error, runtime_error, event)
SYCLPAD_EXCEPTION_CLASS(invalid_parameter_error, runtime_error, kernel_argument)

class device_error : public exception {
public:
  explicit device_error(const std::string &message = "", errc code = errc::invalid) : exception(code, message) {}
};
SYCLPAD_EXCEPTION_CLASS(compile_program_error, device_error, build)
SYCLPAD_EXCEPTION_CLASS(link_program_error, device_error, build)
SYCLPAD_EXCEPTION_CLASS(invalid_object_error, device_error, invalid)
SYCLPAD_EXCEPTION_CLASS(memory_allocation_error, device_error, memory_allocation)
SYCLPAD_EXCEPTION_CLASS(platform_error, device_error, platform)
SYCLPAD_EXCEPTION_CLASS(profiling_error, device_error, profiling)
SYCLPAD_EXCEPTION_CLASS(feature_not_supported, device_error, feature_not_supported)

#undef SYCLPAD_EXCEPTION_CLASS

namespace detail {

// From then on the runtime throws these classes, so that a program's handlers for them work.
bool enable_legacy_exceptions() noexcept;

#ifndef SYCLPAD_BUILDING_RUNTIME
inline const bool legacy_exceptions_enabled = enable_legacy_exceptions();
#endif

} // namespace detail
} // namespace sycl
