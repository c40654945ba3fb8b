// SYCL 1.2.1 spells host and local accessors as targets of sycl::accessor.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/local_accessor.hpp>

namespace sycl {

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::host_buffer, IsPlaceholder>
    : public host_accessor<DataT, Dimensions, Mode> {
  using base = host_accessor<DataT, Dimensions, Mode>;

public:
  using base::base;
  using base::operator=;
  bool is_placeholder() const noexcept { return false; }
};

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::local, IsPlaceholder>
    : public detail::local_accessor_base<DataT, Dimensions, Mode> {
  using base = detail::local_accessor_base<DataT, Dimensions, Mode>;

public:
  using base::base;

  const accessor &operator=(const typename base::scalar &scalar) const {
    *this->first() = scalar;
    return *this;
  }
};

} // namespace sycl
