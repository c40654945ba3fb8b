#pragma once

#include <sycl/device_selector.hpp>

namespace sycl::ext::oneapi {

// Selects by text such as "gpu" or "opencl:cpu:0,cuda".
class filter_selector : public device_selector {
public:
  filter_selector(const std::string &filter);
  int operator()(const device &candidate) const override;

private:
  std::string filter_;
};

} // namespace sycl::ext::oneapi
