// Shared ownership without templates: std::shared_ptr would be instantiated, and compiled, for every program.
#pragma once

#include <utility>

namespace sycl::detail {

// Only the program's own thread touches these, so the count is not atomic.
class shared_object {
public:
  shared_object() = default;
  shared_object(const shared_object &) = delete;
  shared_object &operator=(const shared_object &) = delete;
  virtual ~shared_object();

private:
  friend class handle;
  unsigned references_ = 0;
};

class handle {
public:
  handle() = default;
  explicit handle(shared_object *object) noexcept;
  handle(const handle &other) noexcept;
  handle(handle &&other) noexcept;
  handle &operator=(handle other) noexcept;
  ~handle();

  shared_object *get() const noexcept { return object_; }
  template <typename State> State &as() const noexcept { return static_cast<State &>(*object_); }

private:
  shared_object *object_ = nullptr;
};

template <typename T> handle keep_alive(T value) {
  struct holder final : shared_object {
    explicit holder(T &&value) : value(std::move(value)) {}
    T value;
  };
  return handle(new holder(std::move(value)));
}

} // namespace sycl::detail
