// Fits a kernel's function object to the parameters that a launch has for it.
#pragma once

#include <sycl/detail/kernel_checks.hpp>
#include <sycl/item.hpp>

namespace sycl::detail {

template <typename Kernel, typename Handler> struct kernel_with_handler {
  Kernel kernel;
  Handler handler;

  template <typename... Parameters> void operator()(Parameters &&...parameters) const {
    kernel(static_cast<Parameters &&>(parameters)..., Handler(handler));
  }
};

// The kernel as a function of these parameters alone.
template <typename... Parameters, typename Commands, typename Kernel>
decltype(auto) bind_handler(Commands &commands, const Kernel &kernel) {
  if constexpr (is_callable<const Kernel &(Parameters...)>)
    return kernel;
  else
    return kernel_with_handler<Kernel, decltype(commands.make_kernel_handler())>{kernel,
                                                                                 commands.make_kernel_handler()};
}

template <typename Kernel, typename... Parameters>
using bound_kernel =
    std::conditional_t<is_callable<const Kernel &(Parameters...)>, Kernel, kernel_with_handler<Kernel, kernel_handler>>;

// A generic kernel gets an item with an offset, as in DPC++.
template <typename Kernel, int Dimensions, typename... Reducers>
using item_for = item<Dimensions, accepts<Kernel, item<Dimensions, true>, Reducers...>()>;

} // namespace sycl::detail
