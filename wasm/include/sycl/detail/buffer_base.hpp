// What a buffer is apart from its element type. All of it is prebuilt.
#pragma once

#include <sycl/detail/element_type.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/properties.hpp>

namespace sycl::detail {

// A range or an id in SYCL's order, padded at the end to three dimensions.
struct triple {
  std::size_t values[3];
  constexpr std::size_t operator[](int dimension) const noexcept { return values[dimension]; }
  constexpr std::size_t product() const noexcept { return values[0] * values[1] * values[2]; }
};

constexpr std::size_t linear_index(const triple &index, const triple &extent) noexcept {
  return (index[0] * extent[1] + index[1]) * extent[2] + index[2];
}

template <int Dimensions> constexpr triple padded(const range<Dimensions> &size) noexcept {
  return {{size[0], Dimensions > 1 ? size[1] : 1, Dimensions > 2 ? size[2] : 1}};
}
template <int Dimensions> constexpr triple padded(const id<Dimensions> &index) noexcept {
  return {{index[0], Dimensions > 1 ? index[1] : 0, Dimensions > 2 ? index[2] : 0}};
}
template <typename Index> constexpr Index unpadded(const triple &values) noexcept {
  Index index;
  for (int d = 0; d < Index::dimensions; ++d)
    index[d] = values[d];
  return index;
}

// Where set_final_data sends a buffer's contents.
struct final_data : shared_object {
  virtual void write(const void *contents, std::size_t bytes) = 0;
};

// The host memory that a buffer starts from, if any.
struct host_data {
  const void *address = nullptr;
  bool is_writable = false;
};

class buffer_base : public identified<buffer_base>, public with_properties<buffer_base> {
public:
  static constexpr detail::property_owner property_owner = detail::property_owner::buffer;

  std::size_t size() const noexcept { return extent_.product(); }
  std::size_t byte_size() const noexcept { return size() * element_bytes_; }
  std::size_t get_count() const noexcept { return size(); }
  std::size_t get_size() const noexcept { return byte_size(); }
  bool is_sub_buffer() const;
  void set_write_back(bool enabled = true);

protected:
  [[clang::nomerge]] buffer_base(const triple &extent, int dimensions, const element_type &element, host_data source,
                                 const property_list &properties);
  // A sub-buffer.
  buffer_base(const buffer_base &parent, const triple &offset, const triple &extent);
  // The same bytes as other elements.
  buffer_base(const buffer_base &original, const triple &extent, std::size_t element_bytes);

  // For a new buffer without host data: where to put its first contents.
  void *initial_contents();
  void own(handle host_memory);
  // An empty handle or a null pointer sends the contents nowhere.
  void send_to(handle destination);
  void send_to(void *destination);

  triple extent_;

private:
  friend internals;
  friend struct buffer_access;
  std::size_t identity() const noexcept { return reinterpret_cast<std::size_t>(state_.get()); }
  property_list properties() const;

  std::size_t element_bytes_;
  handle state_;
};

// What an accessor's constructor takes, so that it need not be a template over the allocator.
template <typename Element, int Dimensions> class buffer_of : public buffer_base {
public:
  range<Dimensions> get_range() const { return unpadded<range<Dimensions>>(extent_); }

protected:
  using buffer_base::buffer_base;
  buffer_of(const range<Dimensions> &size, host_data source, const property_list &properties)
      : buffer_base(padded(size), Dimensions, element_type_of<Element>(), source, properties) {}
};

} // namespace sycl::detail
