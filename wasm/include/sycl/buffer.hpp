#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/buffer_base.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/legacy_accessors.hpp>

#include <algorithm>
#include <iterator>
#include <memory>
#include <vector>

namespace sycl {

// A buffer's memory comes from the arena that devices mirror, so its allocator is kept but never called.
template <typename T> using buffer_allocator = std::allocator<T>;

namespace detail {

template <typename Container> using data_of = decltype(std::data(std::declval<Container &>()));
template <typename Iterator> using category_of = typename std::iterator_traits<Iterator>::iterator_category;
template <typename Allocator> using if_allocator = decltype(std::declval<Allocator &>().allocate(1));

// `Write` is called with the first and the last element.
template <typename T, typename Write> handle make_final_data(Write write) {
  struct writer final : final_data {
    explicit writer(Write &&write) : write_elements(std::move(write)) {}
    void write(const void *contents, std::size_t bytes) override {
      write_elements(static_cast<const T *>(contents), static_cast<const T *>(contents) + bytes / sizeof(T));
    }
    Write write_elements;
  };
  return handle(new writer(std::move(write)));
}

} // namespace detail

template <typename T, int Dimensions = 1, typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::buffer_of<std::remove_const_t<T>, Dimensions> {
  using element = std::remove_const_t<T>;
  using base = detail::buffer_of<element, Dimensions>;
  using extent = range<Dimensions>;

  static_assert(Dimensions >= 1 && Dimensions <= 3, "a buffer has 1, 2 or 3 dimensions");
  static_assert(is_device_copyable_v<element> ||
                    (__is_trivially_constructible(element, const element &) && __is_trivially_destructible(element)),
                "a buffer's elements must be device-copyable: std::string, std::vector and the like are not");

  template <typename Container>
  using if_container =
      std::enable_if_t<Dimensions == 1 && std::is_convertible_v<detail::data_of<Container>, const T *>>;
  template <typename Other>
  using rebound = typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<Other>>;

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using allocator_type = AllocatorT;

  buffer(const extent &size, const property_list &properties = {}) : base(size, detail::host_data(), properties) {}
  buffer(const extent &size, AllocatorT allocator, const property_list &properties = {})
      : base(size, detail::host_data(), properties), allocator_(allocator) {}

  buffer(element *data, const extent &size, const property_list &properties = {})
      : base(size, source(data), properties) {}
  buffer(element *data, const extent &size, AllocatorT allocator, const property_list &properties = {})
      : base(size, source(data), properties), allocator_(allocator) {}

  template <typename = void>
  buffer(const T *data, const extent &size, const property_list &properties = {})
      : base(size, source(data), properties) {}
  template <typename = void>
  buffer(const T *data, const extent &size, AllocatorT allocator, const property_list &properties = {})
      : base(size, source(data), properties), allocator_(allocator) {}

  template <typename Container, typename = if_container<Container>>
  buffer(Container &container, const property_list &properties = {})
      : buffer(std::data(container), extent(std::size(container)), properties) {}
  template <typename Container, typename = if_container<Container>>
  buffer(Container &container, AllocatorT allocator, const property_list &properties = {})
      : buffer(std::data(container), extent(std::size(container)), allocator, properties) {}

  // These are templates so that no other constructor call instantiates a smart pointer.
  template <typename U>
  buffer(const std::shared_ptr<U> &data, const extent &size, const property_list &properties = {})
      : buffer(data, size, AllocatorT(), properties) {}
  template <typename U>
  buffer(const std::shared_ptr<U> &data, const extent &size, AllocatorT allocator, const property_list &properties = {})
      : buffer(data.get(), size, allocator, properties) {
    this->own(detail::keep_alive(data));
  }
  template <typename U, typename Deleter>
  buffer(std::unique_ptr<U, Deleter> &&data, const extent &size, const property_list &properties = {})
      : buffer(data.get(), size, properties) {
    this->own(detail::keep_alive(std::move(data)));
  }

  template <typename Iterator, typename = detail::category_of<Iterator>>
  buffer(Iterator first, Iterator last, const property_list &properties = {})
      : buffer(first, last, AllocatorT(), properties) {}
  template <typename Iterator, typename = detail::category_of<Iterator>>
  buffer(Iterator first, Iterator last, AllocatorT allocator, const property_list &properties = {})
      : buffer(copy_of(first, last, allocator, properties)) {}

  buffer(buffer &parent, const id<Dimensions> &offset, const extent &size)
      : base(parent, detail::padded(offset), detail::padded(size)), allocator_(parent.allocator_) {}

  AllocatorT get_allocator() const { return allocator_; }

  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &commands) {
    return {*this, commands};
  }
  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &commands, extent size, id<Dimensions> offset = {}) {
    return {*this, commands, size, offset};
  }
  template <access_mode Mode, target Target = target::host_buffer>
  accessor<T, Dimensions, Mode, Target> get_access(detail::call_site site = detail::call_site::here()) {
    return {*this, property_list(), site};
  }
  template <access_mode Mode, target Target = target::host_buffer>
  accessor<T, Dimensions, Mode, Target> get_access(extent size, id<Dimensions> offset = {},
                                                   detail::call_site site = detail::call_site::here()) {
    return {*this, size, offset, property_list(), site};
  }
  template <typename... Arguments> auto get_access(Arguments &&...arguments) { return accessor(*this, arguments...); }

  auto get_host_access(detail::call_site site = detail::call_site::here()) {
    return host_accessor<T, Dimensions>(*this, property_list(), site);
  }
  template <typename First, typename... Rest> auto get_host_access(First &&first, Rest &&...rest) {
    if constexpr (std::is_same_v<First, handler &>)
      return accessor<T, Dimensions, detail::mode_among<T, std::decay_t<Rest>...>, target::host_task>(*this, first,
                                                                                                      rest...);
    else
      return host_accessor(*this, first, rest...);
  }

  void set_final_data(std::nullptr_t = nullptr) { this->send_to(nullptr); }
  void set_final_data(element *destination) { this->send_to(destination); }
  template <typename U> void set_final_data(const std::shared_ptr<U> &destination) {
    set_final_data(std::weak_ptr<U>(destination));
  }
  template <typename U> void set_final_data(std::weak_ptr<U> destination) {
    this->send_to(detail::make_final_data<T>([destination](const T *first, const T *last) {
      if (const auto alive = destination.lock())
        std::copy(first, last, alive.get());
    }));
  }
  template <typename Iterator, typename = detail::category_of<Iterator>> void set_final_data(Iterator destination) {
    this->send_to(detail::make_final_data<T>(
        [destination](const T *first, const T *last) { std::copy(first, last, destination); }));
  }

  template <typename Other, int OtherDimensions>
  buffer<Other, OtherDimensions, rebound<Other>> reinterpret(range<OtherDimensions> size) const {
    return {*this, detail::padded(size), rebound<Other>(allocator_)};
  }
  template <typename Other, int OtherDimensions = Dimensions> auto reinterpret() const {
    if constexpr (OtherDimensions == 1) {
      return reinterpret<Other, 1>(range<1>(this->byte_size() / sizeof(Other)));
    } else {
      static_assert(OtherDimensions == Dimensions && sizeof(Other) == sizeof(T),
                    "reinterpret needs a range, unless the result has one dimension or the same shape");
      return reinterpret<Other, Dimensions>(this->get_range());
    }
  }

private:
  template <typename, int, typename> friend class buffer;

  buffer(const detail::buffer_base &original, const detail::triple &size, AllocatorT allocator)
      : base(original, size, sizeof(T)), allocator_(allocator) {}

  static detail::host_data source(element *data) { return {data, !std::is_const_v<T>}; }
  static detail::host_data source(const T *data) { return {data, false}; }

  template <typename Iterator>
  static buffer copy_of(Iterator first, Iterator last, AllocatorT allocator, const property_list &properties) {
    static_assert(Dimensions == 1, "a buffer made from iterators has one dimension");
    if constexpr (std::is_base_of_v<std::forward_iterator_tag, detail::category_of<Iterator>>) {
      buffer filled(extent(std::distance(first, last)), allocator, properties);
      std::uninitialized_copy(first, last, static_cast<element *>(filled.initial_contents()));
      return filled;
    } else {
      const std::vector<element> items(first, last);
      return copy_of(items.begin(), items.end(), allocator, properties);
    }
  }

  [[no_unique_address]] AllocatorT allocator_;
};

template <typename T, int Dimensions>
buffer(const T *, const range<Dimensions> &, const property_list & = {}) -> buffer<T, Dimensions>;
template <typename T, int Dimensions, typename AllocatorT, typename = detail::if_allocator<AllocatorT>>
buffer(const T *, const range<Dimensions> &, AllocatorT, const property_list & = {})
    -> buffer<T, Dimensions, AllocatorT>;
template <typename T, int Dimensions>
buffer(const std::shared_ptr<T> &, const range<Dimensions> &, const property_list & = {})
    -> buffer<std::remove_extent_t<T>, Dimensions>;
template <typename Container, typename = detail::data_of<Container>>
buffer(Container &, const property_list & = {}) -> buffer<typename Container::value_type, 1>;
template <typename Container, typename AllocatorT, typename = detail::if_allocator<AllocatorT>>
buffer(Container &, AllocatorT, const property_list & = {}) -> buffer<typename Container::value_type, 1, AllocatorT>;
template <typename Iterator>
buffer(Iterator, Iterator, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1>;
template <typename Iterator, typename AllocatorT, typename = detail::if_allocator<AllocatorT>>
buffer(Iterator, Iterator, AllocatorT, const property_list & = {})
    -> buffer<typename std::iterator_traits<Iterator>::value_type, 1, AllocatorT>;

} // namespace sycl

template <typename T, int Dimensions, typename AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>> : sycl::detail::identity_hash {};
