#include <sycl/detail/handle.hpp>

namespace sycl::detail {

shared_object::~shared_object() = default;

handle::handle(shared_object *object) noexcept : object_(object) {
  if (object_)
    ++object_->references_;
}

handle::handle(const handle &other) noexcept : handle(other.object_) {}

handle::handle(handle &&other) noexcept : object_(std::exchange(other.object_, nullptr)) {}

handle &handle::operator=(handle other) noexcept {
  std::swap(object_, other.object_);
  return *this;
}

handle::~handle() {
  if (object_ && --object_->references_ == 0)
    delete object_;
}

} // namespace sycl::detail
