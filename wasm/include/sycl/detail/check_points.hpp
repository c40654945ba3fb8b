// What the checker cannot see in generated code. These do nothing, and a checked build gives them their meaning.
#pragma once

#include <cstddef>

extern "C" {

// Gives `address` back: an access through it is in bounds only if `index` is below `size`. The dimension of an accessor
// counts from 1, or is 0 when it has no other.
inline void *__syclpad_at_element(void *address, std::size_t /*index*/, std::size_t /*size*/,
                                  int /*dimension*/) noexcept {
  return address;
}

// The memory_scope of the atomic operation, fence or barrier that follows.
inline void __syclpad_at_scope(int) noexcept {}

// The work-item asks for the value of this one of its group's members.
inline void __syclpad_at_lane(std::size_t /*lane*/, std::size_t /*lanes*/) noexcept {}

// The implicit barrier on either side of a parallel_for_work_item.
inline void __syclpad_at_work_items() noexcept {}

// A loop goes on to another of the work-items that SYCL lets run at once.
inline void __syclpad_at_work_item(std::size_t /*linear_id*/) noexcept {}
}

namespace sycl::detail {

template <typename T> T *indexed(T *address, std::size_t index, std::size_t size, int dimension) noexcept {
  return static_cast<T *>(
      __syclpad_at_element(const_cast<void *>(static_cast<const volatile void *>(address)), index, size, dimension));
}

} // namespace sycl::detail
