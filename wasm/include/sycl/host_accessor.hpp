// Access to a buffer from the host. Constructing one waits for the commands that it conflicts with.
#pragma once

#include <sycl/accessor.hpp>

namespace sycl {

template <typename DataT, int Dimensions = 1, access_mode Mode = detail::default_mode<DataT>>
class host_accessor : public detail::buffer_accessor_base<DataT, Dimensions, Mode, detail::host_access> {
  using base = detail::buffer_accessor_base<DataT, Dimensions, Mode, detail::host_access>;
  using typename base::extent;
  using typename base::index;
  using typename base::source;
  using typename base::tag;
  using site = detail::call_site;

public:
  host_accessor() = default;

  host_accessor(source &data, const property_list &properties = {}, site where = site::here())
      : host_accessor(data, whole(data), index(), properties, where) {}
  host_accessor(source &data, tag, const property_list &properties = {}, site where = site::here())
      : host_accessor(data, whole(data), index(), properties, where) {}
  host_accessor(source &data, extent size, const property_list &properties = {}, site where = site::here())
      : host_accessor(data, size, index(), properties, where) {}
  host_accessor(source &data, extent size, tag, const property_list &properties = {}, site where = site::here())
      : host_accessor(data, size, index(), properties, where) {}
  host_accessor(source &data, extent size, index offset, const property_list &properties = {},
                site where = site::here())
      : base({data, Mode, properties, detail::padded(size), detail::padded(offset), where}) {}
  host_accessor(source &data, extent size, index offset, tag, const property_list &properties = {},
                site where = site::here())
      : host_accessor(data, size, offset, properties, where) {}

  // For a host task, as DPC++ allows. It does not wait.
  template <typename... Rest>
  host_accessor(source &data, handler &commands, const Rest &...rest)
      : base(detail::host_access(
            detail::internals::state(accessor<DataT, Dimensions, Mode, target::host_task>(data, commands, rest...)))) {}

  template <typename Other, access_mode OtherMode, detail::if_accessor_converts<Other, OtherMode, DataT, Mode> = 0>
  host_accessor(const host_accessor<Other, Dimensions, OtherMode> &other) noexcept
      : base(detail::internals::state(other)) {}

  const host_accessor &operator=(const typename base::scalar &scalar) const {
    *this->first() = scalar;
    return *this;
  }

  typename base::value_type *get_pointer() const noexcept { return this->start_of_buffer(); }

private:
  static extent whole(source &data) {
    if constexpr (Dimensions == 0)
      return extent(data.size() > 0);
    else
      return data.get_range();
  }
};

template <typename T, int Dimensions, typename AllocatorT, typename... Rest>
host_accessor(const buffer<T, Dimensions, AllocatorT> &, const Rest &...)
    -> host_accessor<T, Dimensions, detail::mode_among<T, Rest...>>;

} // namespace sycl

template <typename T, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, Dimensions, Mode>> : sycl::detail::identity_hash {};
