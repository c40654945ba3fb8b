// sycl::exception, and how the runtime's failures become one.
#define SYCLPAD_BUILDING_RUNTIME
#include "imports.hpp"

#include <sycl/context.hpp>
#include <sycl/legacy_exceptions.hpp>

namespace sycl {
namespace {

class category final : public std::error_category {
  const char *name() const noexcept override { return "sycl"; }
  std::string message(int) const override { return "SYCL Error"; }
};

bool throws_legacy_classes = false;

[[noreturn]] void throw_legacy(errc code, const std::string &message) {
  switch (code) {
  case errc::nd_range:
    throw nd_range_error(message);
  case errc::kernel_argument:
    throw invalid_parameter_error(message);
  case errc::build:
    throw compile_program_error(message);
  case errc::invalid:
    throw invalid_object_error(message);
  case errc::memory_allocation:
    throw memory_allocation_error(message);
  case errc::feature_not_supported:
    throw feature_not_supported(message);
  default:
    throw runtime_error(message, code);
  }
}

} // namespace

const std::error_category &sycl_category() noexcept {
  [[clang::no_destroy]] static const category instance;
  return instance;
}

std::error_code make_error_code(errc value) noexcept { return {static_cast<int>(value), sycl_category()}; }

exception::exception(std::error_code code, const std::string &message) : code_(code), message_(message) {}
exception::exception(std::error_code code, const char *message) : code_(code), message_(message) {}
exception::exception(std::error_code code) : exception(code, "") {}
exception::exception(int value, const std::error_category &category, const std::string &message)
    : exception({value, category}, message) {}
exception::exception(int value, const std::error_category &category, const char *message)
    : exception({value, category}, message) {}
exception::exception(int value, const std::error_category &category) : exception(value, category, "") {}

exception::exception(context source, std::error_code code, const std::string &message)
    : code_(code), message_(message), context_(detail::internals::identity(source)) {}
exception::exception(context source, std::error_code code, const char *message)
    : exception(source, code, std::string(message)) {}
exception::exception(context source, std::error_code code) : exception(source, code, "") {}
exception::exception(context source, int value, const std::error_category &category, const std::string &message)
    : exception(source, std::error_code(value, category), message) {}
exception::exception(context source, int value, const std::error_category &category, const char *message)
    : exception(source, std::error_code(value, category), message) {}
exception::exception(context source, int value, const std::error_category &category)
    : exception(source, value, category, "") {}

exception::~exception() = default;

const char *exception::what() const noexcept { return message_.c_str(); }

context exception::get_context() const {
  if (!has_context())
    detail::throw_error(errc::invalid, "this exception has no context");
  return detail::factory::make<context>(detail::table_index{static_cast<std::size_t>(context_)});
}

namespace detail {

bool enable_legacy_exceptions() noexcept { return throws_legacy_classes = true; }

void throw_error(errc code, const std::string &message) {
  if (throws_legacy_classes)
    throw_legacy(code, message);
  throw exception(code, message);
}

void throw_error(errc code, const char *message) { throw_error(code, std::string(message)); }

std::string runtime::reply() {
  std::string text(read_reply(nullptr, 0), '\0');
  read_reply(text.data(), text.size());
  return text;
}

unsigned runtime::check(status result) {
  if (result < 0)
    throw_error(static_cast<errc>(-result), reply());
  return result;
}

} // namespace detail
} // namespace sycl
