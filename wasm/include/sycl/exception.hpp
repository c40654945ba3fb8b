// Synchronous and asynchronous errors.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <system_error>
#include <vector>

namespace sycl {

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch,
};

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class context;

const std::error_category &sycl_category() noexcept;
std::error_code make_error_code(errc value) noexcept;

class exception : public virtual std::exception {
public:
  exception(std::error_code code, const std::string &message);
  exception(std::error_code code, const char *message);
  exception(std::error_code code);
  exception(int value, const std::error_category &category, const std::string &message);
  exception(int value, const std::error_category &category, const char *message);
  exception(int value, const std::error_category &category);
  exception(context source, std::error_code code, const std::string &message);
  exception(context source, std::error_code code, const char *message);
  exception(context source, std::error_code code);
  exception(context source, int value, const std::error_category &category, const std::string &message);
  exception(context source, int value, const std::error_category &category, const char *message);
  exception(context source, int value, const std::error_category &category);
  ~exception() override;

  const std::error_code &code() const noexcept { return code_; }
  const std::error_category &category() const noexcept { return code_.category(); }
  const char *what() const noexcept override;
  bool has_context() const noexcept { return context_ >= 0; }
  context get_context() const;

  // SYCL 1.2.1. No error here comes with an OpenCL code, and for those it specifies CL_SUCCESS.
  int get_cl_code() const noexcept { return 0; }

private:
  std::error_code code_;
  std::string message_;
  int context_ = -1;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = const value_type *;
  using const_iterator = iterator;

  exception_list() = default;
  explicit exception_list(std::vector<value_type> errors) : errors_(std::move(errors)) {}

  size_type size() const { return errors_.size(); }
  iterator begin() const { return errors_.data(); }
  iterator end() const { return begin() + size(); }

private:
  std::vector<value_type> errors_;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {
[[noreturn]] void throw_error(errc code, const char *message);
[[noreturn]] void throw_error(errc code, const std::string &message);
} // namespace detail

} // namespace sycl
