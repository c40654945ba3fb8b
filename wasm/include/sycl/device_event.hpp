// Copies that a whole work-group makes between global and local memory.
#pragma once

#include <sycl/detail/factory.hpp>
#include <sycl/detail/work_item.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

class device_event {
public:
  // Each work-item has made its share of the copy already, so what remains is to wait for the others.
  void wait() const noexcept { __syclpad_work_group_barrier(); }

private:
  friend detail::factory;
  device_event() = default;
};

namespace detail {

// The members that group and nd_item have in common. A stride applies to the side in global memory.
class work_group_copies {
public:
  template <typename T, access::decorated To, typename Source, access::decorated From>
  device_event async_work_group_copy(local_ptr<T, To> destination, global_ptr<Source, From> source, std::size_t count,
                                     std::size_t source_stride = 1) const noexcept {
    return copy(destination.get(), 1, source.get(), source_stride, count);
  }

  template <typename T, access::decorated To, typename Source, access::decorated From>
  device_event async_work_group_copy(global_ptr<T, To> destination, local_ptr<Source, From> source, std::size_t count,
                                     std::size_t destination_stride = 1) const noexcept {
    return copy(destination.get(), destination_stride, source.get(), 1, count);
  }

  template <typename... Events> void wait_for(Events...) const noexcept {
    static_assert((std::is_same_v<Events, device_event> && ...), "wait_for takes sycl::device_event objects");
    __syclpad_work_group_barrier();
  }

private:
  template <typename T>
  static device_event copy(T *destination, std::size_t destination_stride, const T *source, std::size_t source_stride,
                           std::size_t count) noexcept {
    for (std::size_t i = work_item::local_linear_id(); i < count; i += work_item::local_linear_size())
      destination[i * destination_stride] = source[i * source_stride];
    return factory::make<device_event>();
  }
};

} // namespace detail
} // namespace sycl
