// Free functions that enqueue a command, on a queue or on a handler.
#pragma once

#include <sycl/queue.hpp>

namespace sycl::ext::oneapi::experimental {

template <typename CommandGroup> void submit(queue target, CommandGroup &&describe) { target.submit(describe); }
template <typename CommandGroup> event submit_with_event(queue target, CommandGroup &&describe) {
  return target.submit(describe);
}

#define SYCLPAD_ENQUEUE_FUNCTIONS(Target)                                                                              \
  template <typename Name = sycl::detail::unnamed_kernel, typename Kernel>                                             \
  void single_task(Target target, const Kernel &kernel) {                                                              \
    target.single_task<Name>(kernel);                                                                                  \
  }                                                                                                                    \
  template <typename Name = sycl::detail::unnamed_kernel, int Dimensions, typename Kernel, typename... Reductions>     \
  void parallel_for(Target target, range<Dimensions> size, const Kernel &kernel, const Reductions &...reductions) {    \
    target.parallel_for<Name>(size, reductions..., kernel);                                                            \
  }                                                                                                                    \
  template <typename Name = sycl::detail::unnamed_kernel, int Dimensions, typename Kernel, typename... Reductions>     \
  void nd_launch(Target target, nd_range<Dimensions> space, const Kernel &kernel, const Reductions &...reductions) {   \
    target.parallel_for<Name>(space, reductions..., kernel);                                                           \
  }                                                                                                                    \
  inline void memcpy(Target target, void *destination, const void *source, std::uint64_t bytes) {                      \
    target.memcpy(destination, source, bytes);                                                                         \
  }                                                                                                                    \
  inline void memset(Target target, void *destination, int value, std::uint64_t bytes) {                               \
    target.memset(destination, value, bytes);                                                                          \
  }                                                                                                                    \
  template <typename T> void copy(Target target, const T *source, T *destination, std::uint64_t count) {               \
    target.copy(source, destination, count);                                                                           \
  }                                                                                                                    \
  template <typename T> void fill(Target target, T *destination, const T &pattern, std::uint64_t count) {              \
    target.fill(destination, pattern, count);                                                                          \
  }

SYCLPAD_ENQUEUE_FUNCTIONS(queue)
SYCLPAD_ENQUEUE_FUNCTIONS(handler &)

#undef SYCLPAD_ENQUEUE_FUNCTIONS

inline void barrier(queue target) { target.ext_oneapi_submit_barrier(); }
inline void barrier(handler &target) { target.ext_oneapi_barrier(); }

} // namespace sycl::ext::oneapi::experimental
