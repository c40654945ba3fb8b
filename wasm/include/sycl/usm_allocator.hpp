#pragma once

#include <sycl/usm.hpp>

namespace sycl {

template <typename T, usm::alloc Kind, std::size_t Alignment = 0> class usm_allocator {
  static_assert(Kind == usm::alloc::host || Kind == usm::alloc::shared,
                "a usm_allocator must be for host or shared memory, since containers touch their elements on the host");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <typename U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator(const context &owner, const device &target, const property_list & = {})
      : context_(owner), device_(target) {}
  usm_allocator(const queue &target, const property_list & = {})
      : usm_allocator(target.get_context(), target.get_device()) {}
  template <typename U>
  usm_allocator(const usm_allocator<U, Kind, Alignment> &other) noexcept
      : usm_allocator(other.context_, other.device_) {}

  T *allocate(std::size_t count) {
    T *address = sycl::aligned_alloc<T>(Alignment, count, device_, context_, Kind);
    if (!address && count > 0)
      detail::throw_error(errc::memory_allocation, "usm_allocator could not allocate the memory");
    return address;
  }
  void deallocate(T *address, std::size_t) { sycl::free(address, context_); }

  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment> &other) const noexcept {
    return Kind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ && device_ == other.device_;
  }
  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment> &other) const noexcept {
    return !(*this == other);
  }

private:
  template <typename, usm::alloc, std::size_t> friend class usm_allocator;

  context context_;
  device device_;
};

} // namespace sycl
