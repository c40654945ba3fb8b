// The oneAPI names that programs use in kernels, most of them from before SYCL 2020 took these features in.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/group_algorithms.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/reduction.hpp>

namespace sycl::ext::oneapi {

using sycl::atomic_fence;
using sycl::atomic_ref;
using sycl::bit_and;
using sycl::bit_or;
using sycl::bit_xor;
using sycl::maximum;
using sycl::memory_order;
using sycl::memory_scope;
using sycl::minimum;
using sycl::multiplies;
using sycl::plus;
using sycl::reduction;
using sycl::sub_group;

namespace this_work_item {

// It does not know of an nd_range's offset, which is deprecated.
template <int Dimensions> nd_item<Dimensions> get_nd_item() {
  return sycl::detail::factory::make<nd_item<Dimensions>>(id<Dimensions>());
}
template <int Dimensions> group<Dimensions> get_work_group() { return get_nd_item<Dimensions>().get_group(); }
inline sub_group get_sub_group() { return sycl::detail::factory::make<sub_group>(); }

} // namespace this_work_item

namespace experimental {
template <int Dimensions> nd_item<Dimensions> this_nd_item() { return this_work_item::get_nd_item<Dimensions>(); }
template <int Dimensions> group<Dimensions> this_group() { return this_work_item::get_work_group<Dimensions>(); }
inline sub_group this_sub_group() { return this_work_item::get_sub_group(); }
} // namespace experimental

} // namespace sycl::ext::oneapi

namespace sycl {
namespace ONEAPI = ext::oneapi;
}
