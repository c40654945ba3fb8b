// The standard selectors, and SYCL 1.2.1's classes for them.
#pragma once

#include <sycl/device.hpp>

namespace sycl {

// Functions, as in DPC++, so that a program can choose between two with ?:.
int default_selector_v(const device &candidate);
int gpu_selector_v(const device &candidate);
int cpu_selector_v(const device &candidate);
int accelerator_selector_v(const device &candidate);

namespace detail {
struct aspect_selector {
  std::vector<aspect> required;
  std::vector<aspect> denied;
  int operator()(const device &candidate) const;
};
} // namespace detail

inline detail::aspect_selector aspect_selector(const std::vector<aspect> &required,
                                               const std::vector<aspect> &denied = {}) {
  return {required, denied};
}

template <typename... Aspects,
          std::enable_if_t<(sizeof...(Aspects) > 0) && (std::is_same_v<Aspects, aspect> && ...), int> = 0>
detail::aspect_selector aspect_selector(Aspects... required) {
  return {{required...}, {}};
}

template <aspect... Required> detail::aspect_selector aspect_selector() { return {{Required...}, {}}; }

class device_selector {
public:
  virtual ~device_selector();
  virtual int operator()(const device &candidate) const = 0;
  virtual device select_device() const;
};

namespace detail {
template <selector_ref::function &Score> class selector_class : public device_selector {
public:
  int operator()(const device &candidate) const override { return Score(candidate); }
};
} // namespace detail

class default_selector : public detail::selector_class<default_selector_v> {};
class gpu_selector : public detail::selector_class<gpu_selector_v> {};
class cpu_selector : public detail::selector_class<cpu_selector_v> {};
class accelerator_selector : public detail::selector_class<accelerator_selector_v> {};

// There is no separate host device: the CPU takes its place.
class host_selector : public detail::selector_class<cpu_selector_v> {};

} // namespace sycl
