// Local memory that a kernel declares for itself, without an accessor.
#pragma once

#include <sycl/group_functions.hpp>

namespace sycl::ext::oneapi {

template <typename T, int Dimensions> local_ptr<T> group_local_memory_for_overwrite(group<Dimensions> members) {
  static_assert(std::is_trivially_destructible_v<T>, "an object in local memory must be trivially destructible");
  static_assert(alignof(T) <= 128, "local memory is aligned to 128 bytes at most");
  void *storage = __syclpad_local_variable(sizeof(T), alignof(T));
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    if (sycl::detail::rank_in(members) == 0)
      ::new (storage) T;
    group_barrier(members);
  }
  return static_cast<T *>(storage);
}

template <typename T, int Dimensions, typename... Arguments>
local_ptr<T> group_local_memory(group<Dimensions> members, Arguments &&...arguments) {
  static_assert(std::is_trivially_destructible_v<T>, "an object in local memory must be trivially destructible");
  struct alignas(T) bytes {
    char contents[sizeof(T)];
  };
  void *storage = group_local_memory_for_overwrite<bytes>(members).get();
  if (sycl::detail::rank_in(members) == 0)
    ::new (storage) T{std::forward<Arguments>(arguments)...};
  group_barrier(members);
  return static_cast<T *>(storage);
}

} // namespace sycl::ext::oneapi
