// Where the calling work-item stands, in SYCL's order of dimensions.
#pragma once

#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/id.hpp>

namespace sycl::detail::work_item {

// A macro, since an intrinsic must be called directly and with a literal axis.
#define SYCLPAD_POSITION_QUERY(TYPE, NAME)                                                                             \
  template <int Dimensions> TYPE<Dimensions> NAME() noexcept {                                                         \
    if constexpr (Dimensions == 1)                                                                                     \
      return {__syclpad_##NAME(0)};                                                                                    \
    else if constexpr (Dimensions == 2)                                                                                \
      return {__syclpad_##NAME(1), __syclpad_##NAME(0)};                                                               \
    else                                                                                                               \
      return {__syclpad_##NAME(2), __syclpad_##NAME(1), __syclpad_##NAME(0)};                                          \
  }

SYCLPAD_POSITION_QUERY(id, global_id)
SYCLPAD_POSITION_QUERY(id, local_id)
SYCLPAD_POSITION_QUERY(id, group_id)
SYCLPAD_POSITION_QUERY(range, global_size)
SYCLPAD_POSITION_QUERY(range, local_size)
SYCLPAD_POSITION_QUERY(range, group_count)

#undef SYCLPAD_POSITION_QUERY

// These hold for any number of dimensions, because an unused axis has size 1.
inline std::size_t global_linear_id() noexcept {
  return (__syclpad_global_id(2) * __syclpad_global_size(1) + __syclpad_global_id(1)) * __syclpad_global_size(0) +
         __syclpad_global_id(0);
}

inline std::size_t local_linear_id() noexcept {
  return (__syclpad_local_id(2) * __syclpad_local_size(1) + __syclpad_local_id(1)) * __syclpad_local_size(0) +
         __syclpad_local_id(0);
}

inline std::size_t local_linear_size() noexcept {
  return __syclpad_local_size(2) * __syclpad_local_size(1) * __syclpad_local_size(0);
}

} // namespace sycl::detail::work_item
