// Memory that the work-items of one work-group share.
#pragma once

#include <sycl/detail/accessor_base.hpp>
#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

class handler;

namespace detail {

struct local_access {
  local_access() = default;
  local_access(handler &commands, const triple &size, std::size_t element_bytes, std::size_t alignment);

  // So that a GPU may read four floats at once. Devices without byte stores never share a word between two accessors.
  static constexpr std::size_t least_alignment = 16;

  char *first() const noexcept { return __syclpad_local_memory() + (offset & -least_alignment); }
  std::size_t identity() const noexcept { return mark + offset; }

  // By this a handler finds a local accessor among the arguments of a kernel that has no work-groups.
  unsigned mark = 0;
  std::size_t offset = 0;
  triple size{};
  triple extent{};
};

template <typename DataT, int Dimensions, access_mode Mode>
class local_accessor_base : public accessor_base<DataT, Dimensions, local_access,
                                                 element_access<DataT, Mode, access::address_space::local_space>> {
  using base = typename local_accessor_base::accessor_base;

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<DataT, access::address_space::local_space, IsDecorated>;

  local_accessor_base() = default;
  local_accessor_base(range<base::rank> size, handler &commands, const property_list & = {})
      : base({commands, padded(size), sizeof(DataT), alignof(DataT)}) {}
  local_accessor_base(handler &commands, const property_list & = {})
      : base({commands, {{1, 1, 1}}, sizeof(DataT), alignof(DataT)}) {
    static_assert(Dimensions == 0, "a local accessor needs a size before the handler: local_accessor<T> a(size, h)");
  }

  accessor_ptr<access::decorated::legacy> get_pointer() const noexcept { return this->first(); }
  template <access::decorated IsDecorated> accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->first());
  }

  template <typename Property> bool has_property() const noexcept { return false; }
  template <typename Property> Property get_property() const { return property_list().get_property<Property>(); }

protected:
  explicit local_accessor_base(const local_access &state) noexcept : base(state) {}
};

} // namespace detail

template <typename DataT, int Dimensions = 1>
class local_accessor : public detail::local_accessor_base<DataT, Dimensions, access_mode::read_write> {
  using base = detail::local_accessor_base<DataT, Dimensions, access_mode::read_write>;

public:
  using base::base;
  local_accessor() = default;

  template <typename Other, std::enable_if_t<std::is_same_v<const Other, DataT>, int> = 0>
  local_accessor(const local_accessor<Other, Dimensions> &other) noexcept : base(detail::internals::state(other)) {}

  const local_accessor &operator=(const typename base::scalar &scalar) const {
    *this->first() = scalar;
    return *this;
  }
};

} // namespace sycl

template <typename T, int Dimensions>
struct std::hash<sycl::local_accessor<T, Dimensions>> : sycl::detail::identity_hash {};
