// Unified shared memory. Sizes have 64 bits, so that one past the address space fails instead of wrapping around.
#pragma once

#include <sycl/detail/element_type.hpp>
#include <sycl/queue.hpp>

namespace sycl {

namespace usm {
enum class alloc { host, device, shared, unknown };
}

namespace detail {
// Null, with a warning, if there is no room. An alignment of 0 is the default.
[[clang::nomerge]] void *allocate_usm(usm::alloc kind, std::size_t alignment, std::uint64_t count,
                                      const element_type &element, const device &target, const context &owner);
device first_device(const context &owner);

template <typename T> inline constexpr std::size_t element_alignment = alignof(T);
template <> inline constexpr std::size_t element_alignment<void> = 1;
} // namespace detail

// Without a template argument, each of these counts bytes.
template <typename T = void>
T *aligned_alloc(std::size_t alignment, std::uint64_t count, const device &target, const context &owner,
                 usm::alloc kind, const property_list & = {}) {
  const std::size_t least = detail::element_alignment<T>;
  return static_cast<T *>(detail::allocate_usm(kind, alignment < least ? least : alignment, count,
                                               detail::element_type_of<T>(), target, owner));
}
template <typename T = void>
T *aligned_alloc(std::size_t alignment, std::uint64_t count, const queue &target, usm::alloc kind,
                 const property_list & = {}) {
  return sycl::aligned_alloc<T>(alignment, count, target.get_device(), target.get_context(), kind);
}
template <typename T = void>
T *malloc(std::uint64_t count, const device &target, const context &owner, usm::alloc kind,
          const property_list & = {}) {
  return sycl::aligned_alloc<T>(0, count, target, owner, kind);
}
template <typename T = void>
T *malloc(std::uint64_t count, const queue &target, usm::alloc kind, const property_list & = {}) {
  return sycl::aligned_alloc<T>(0, count, target, kind);
}

#define SYCLPAD_USM_FOR_QUEUE(kind)                                                                                    \
  template <typename T = void>                                                                                         \
  T *malloc_##kind(std::uint64_t count, const queue &target, const property_list & = {}) {                             \
    return sycl::aligned_alloc<T>(0, count, target, usm::alloc::kind);                                                 \
  }                                                                                                                    \
  template <typename T = void>                                                                                         \
  T *aligned_alloc_##kind(std::size_t alignment, std::uint64_t count, const queue &target,                             \
                          const property_list & = {}) {                                                                \
    return sycl::aligned_alloc<T>(alignment, count, target, usm::alloc::kind);                                         \
  }

#define SYCLPAD_USM_FOR_DEVICE(kind)                                                                                   \
  template <typename T = void>                                                                                         \
  T *malloc_##kind(std::uint64_t count, const device &target, const context &owner, const property_list & = {}) {      \
    return sycl::aligned_alloc<T>(0, count, target, owner, usm::alloc::kind);                                          \
  }                                                                                                                    \
  template <typename T = void>                                                                                         \
  T *aligned_alloc_##kind(std::size_t alignment, std::uint64_t count, const device &target, const context &owner,      \
                          const property_list & = {}) {                                                                \
    return sycl::aligned_alloc<T>(alignment, count, target, owner, usm::alloc::kind);                                  \
  }

SYCLPAD_USM_FOR_QUEUE(device)
SYCLPAD_USM_FOR_QUEUE(shared)
SYCLPAD_USM_FOR_QUEUE(host)
SYCLPAD_USM_FOR_DEVICE(device)
SYCLPAD_USM_FOR_DEVICE(shared)

#undef SYCLPAD_USM_FOR_QUEUE
#undef SYCLPAD_USM_FOR_DEVICE

template <typename T = void>
T *aligned_alloc_host(std::size_t alignment, std::uint64_t count, const context &owner, const property_list & = {}) {
  return sycl::aligned_alloc<T>(alignment, count, detail::first_device(owner), owner, usm::alloc::host);
}
template <typename T = void> T *malloc_host(std::uint64_t count, const context &owner, const property_list & = {}) {
  return aligned_alloc_host<T>(0, count, owner);
}

// As with DPC++ on OpenCL and CUDA, these first wait for the commands that can run.
[[clang::nomerge]] void free(void *address, const context &owner);
[[clang::nomerge]] void free(void *address, const queue &target);

usm::alloc get_pointer_type(const void *address, const context &owner);
device get_pointer_device(const void *address, const context &owner);

} // namespace sycl
