#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl {
class device;
}

namespace sycl::detail {

// Devices, platforms and contexts are positions in the runtime's tables, and so cost nothing to copy.
struct table_index {
  std::size_t value;
};

// Any device selector, for the length of a call. It keeps the constructors that take one from being templates.
class selector_ref {
public:
  using function = int(const device &);

  selector_ref(function *selector) noexcept : function_(selector) {}

  template <typename Selector, typename = std::enable_if_t<std::is_class_v<Selector>>,
            typename = decltype(int(std::declval<const Selector &>()(std::declval<const device &>())))>
  selector_ref(const Selector &selector) noexcept
      : object_(&selector), call_([](const void *object, const device &candidate) -> int {
          return (*static_cast<const Selector *>(object))(candidate);
        }) {}

  int operator()(const device &candidate) const;
  bool is(function *selector) const noexcept { return function_ == selector; }

private:
  function *function_ = nullptr;
  const void *object_ = nullptr;
  int (*call_)(const void *, const device &) = nullptr;
};

} // namespace sycl::detail
