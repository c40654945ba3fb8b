// Access to a buffer from a command.
#pragma once

#include <sycl/detail/buffer_accessor_base.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <typename DataT, int Dimensions = 1, access_mode Mode = detail::default_mode<DataT>,
          target Target = target::device, access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor : public detail::buffer_accessor_base<DataT, Dimensions, Mode, detail::buffer_access> {
  static_assert(Target == target::device || Target == target::host_task || Target == target::constant_buffer,
                "syclpad does not support images: keep the pixels in a buffer or in USM");

  using base = detail::buffer_accessor_base<DataT, Dimensions, Mode, detail::buffer_access>;
  using typename base::extent;
  using typename base::index;
  using typename base::source;
  using typename base::tag;
  using value = detail::accessed_value<DataT, Mode>;

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value, detail::address_space_of(Target), IsDecorated>;

  accessor() = default;

  accessor(source &data, handler &commands, const property_list &properties = {})
      : base(whole(data, &commands, properties)) {}
  accessor(source &data, handler &commands, tag, const property_list &properties = {})
      : base(whole(data, &commands, properties)) {}
  accessor(source &data, handler &commands, extent size, const property_list &properties = {})
      : accessor(data, commands, size, index(), properties) {}
  accessor(source &data, handler &commands, extent size, tag, const property_list &properties = {})
      : accessor(data, commands, size, index(), properties) {}
  accessor(source &data, handler &commands, extent size, index offset, const property_list &properties = {})
      : base({data, &commands, Mode, properties, detail::padded(size), detail::padded(offset)}) {}
  accessor(source &data, handler &commands, extent size, index offset, tag, const property_list &properties = {})
      : accessor(data, commands, size, offset, properties) {}

  // Placeholders.
  accessor(source &data, const property_list &properties = {}) : base(whole(data, nullptr, properties)) {}
  accessor(source &data, tag, const property_list &properties = {}) : accessor(data, properties) {}
  accessor(source &data, extent size, const property_list &properties = {})
      : accessor(data, size, index(), properties) {}
  accessor(source &data, extent size, tag, const property_list &properties = {})
      : accessor(data, size, index(), properties) {}
  accessor(source &data, extent size, index offset, const property_list &properties = {})
      : base({data, nullptr, Mode, properties, detail::padded(size), detail::padded(offset)}) {}
  accessor(source &data, extent size, index offset, tag, const property_list &properties = {})
      : accessor(data, size, offset, properties) {}

  template <typename Other, access_mode OtherMode, access::placeholder OtherIsPlaceholder,
            detail::if_accessor_converts<Other, OtherMode, DataT, Mode> = 0>
  accessor(const accessor<Other, Dimensions, OtherMode, Target, OtherIsPlaceholder> &other) noexcept
      : base(detail::internals::state(other)) {}

  const accessor &operator=(const typename base::scalar &scalar) const {
    *this->first() = scalar;
    return *this;
  }

  bool is_placeholder() const noexcept { return this->state_.is_placeholder; }

  auto get_pointer() const noexcept {
    if constexpr (Target == target::host_task)
      return this->start_of_buffer();
    else
      return get_multi_ptr<access::decorated::legacy>();
  }
  template <access::decorated IsDecorated> accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->start_of_buffer());
  }

private:
  static detail::buffer_access whole(source &data, handler *commands, const property_list &properties) {
    if constexpr (Dimensions == 0)
      return {data, commands, Mode, properties, {{data.size() > 0, 1, 1}}, {}};
    else
      return {data, commands, Mode, properties};
  }
};

template <typename T, int Dimensions, typename AllocatorT, typename... Rest>
accessor(const buffer<T, Dimensions, AllocatorT> &, const Rest &...)
    -> accessor<T, Dimensions, detail::mode_among<T, Rest...>, detail::target_among<Rest...>>;

} // namespace sycl

template <typename T, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder Placeholder>
struct std::hash<sycl::accessor<T, Dimensions, Mode, Target, Placeholder>> : sycl::detail::identity_hash {};
