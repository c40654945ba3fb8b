// Formatted output from kernels.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/detail/messages.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/property_list.hpp>

#include <functional>

namespace sycl {

class handler;

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat,
};

inline constexpr stream_manipulator flush = stream_manipulator::flush;
inline constexpr stream_manipulator dec = stream_manipulator::dec;
inline constexpr stream_manipulator hex = stream_manipulator::hex;
inline constexpr stream_manipulator oct = stream_manipulator::oct;
inline constexpr stream_manipulator noshowbase = stream_manipulator::noshowbase;
inline constexpr stream_manipulator showbase = stream_manipulator::showbase;
inline constexpr stream_manipulator noshowpos = stream_manipulator::noshowpos;
inline constexpr stream_manipulator showpos = stream_manipulator::showpos;
inline constexpr stream_manipulator endl = stream_manipulator::endl;
inline constexpr stream_manipulator fixed = stream_manipulator::fixed;
inline constexpr stream_manipulator scientific = stream_manipulator::scientific;
inline constexpr stream_manipulator hexfloat = stream_manipulator::hexfloat;
inline constexpr stream_manipulator defaultfloat = stream_manipulator::defaultfloat;

namespace detail {

struct stream_setting {
  messages::kind kind;
  int value;
};

} // namespace detail

constexpr detail::stream_setting setprecision(int precision) { return {detail::messages::kind::precision, precision}; }
constexpr detail::stream_setting setw(int width) { return {detail::messages::kind::width, width}; }

class stream : public detail::identified<stream>, public detail::with_properties<stream> {
  using kind = detail::messages::kind;

public:
  stream(std::size_t total_buffer_size, std::size_t work_item_buffer_size, handler &commands,
         const property_list & = {});

  std::size_t size() const noexcept { return total_size_; }
  std::size_t get_size() const noexcept { return total_size_; }
  std::size_t get_work_item_buffer_size() const noexcept { return work_item_size_; }
  std::size_t get_max_statement_size() const noexcept { return work_item_size_; }

  // Not templates, so that whatever converts to a number prints as one.
  friend const stream &operator<<(const stream &out, bool value) { return out.word(kind::boolean, value); }
  friend const stream &operator<<(const stream &out, char value) { return out.word(kind::character, value); }
  friend const stream &operator<<(const stream &out, int value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, unsigned value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, long value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, unsigned long value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, long long value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, unsigned long long value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, float value) { return out.number(value); }
  friend const stream &operator<<(const stream &out, double value) { return out.number(value); }

  friend const stream &operator<<(const stream &out, const char *text) {
    detail::messages::put_text(out.channel_, text);
    return out;
  }
  friend const stream &operator<<(const stream &out, const char *text) SYCLPAD_IF_LITERAL(text) {
    return out.address(kind::literal, text);
  }
  friend const stream &operator<<(const stream &out, const volatile void *pointer) {
    return out.address(kind::pointer, pointer);
  }

  friend const stream &operator<<(const stream &out, stream_manipulator manipulator) {
    return out.word(kind::manipulator, static_cast<unsigned>(manipulator));
  }
  friend const stream &operator<<(const stream &out, detail::stream_setting setting) {
    return out.word(setting.kind, setting.value);
  }

  template <typename T, access::address_space Space, access::decorated Decoration>
  friend const stream &operator<<(const stream &out, const multi_ptr<T, Space, Decoration> &pointer) {
    return out.address(kind::pointer, pointer.get());
  }

  template <typename Vector, std::enable_if_t<detail::shape_of<Vector>::is_vec, int> = 0>
  friend const stream &operator<<(const stream &out, const Vector &values) {
    return out.list(values, detail::lanes_v<Vector>);
  }

  template <int D> friend const stream &operator<<(const stream &out, const id<D> &index) {
    return (out << '{').list(index, D) << '}';
  }
  template <int D> friend const stream &operator<<(const stream &out, const range<D> &extent) {
    return out << id<D>(extent);
  }

  template <int D, bool WithOffset>
  friend const stream &operator<<(const stream &out, const item<D, WithOffset> &value) {
    out << "item(range: " << value.get_range() << ", id: " << value.get_id();
    if constexpr (WithOffset)
      out << ", offset: " << value.get_offset();
    return out << ')';
  }

  template <int D> friend const stream &operator<<(const stream &out, const nd_range<D> &value) {
    return out << "nd_range(global_range: " << value.get_global_range() << ", local_range: " << value.get_local_range()
               << ", offset: " << value.get_offset() << ')';
  }

  template <int D> friend const stream &operator<<(const stream &out, const nd_item<D> &value) {
    return out << "nd_item(global_id: " << value.get_global_id() << ", local_id: " << value.get_local_id() << ')';
  }

  template <int D> friend const stream &operator<<(const stream &out, const group<D> &value) {
    return out << "group(id: " << value.get_group_id() << ", global_range: " << value.get_global_range()
               << ", local_range: " << value.get_local_range() << ", group_range: " << value.get_group_range() << ')';
  }

  template <int D> friend const stream &operator<<(const stream &out, const h_item<D> &value) {
    return out << "h_item(\n  global " << value.get_global() << "\n  logical local " << value.get_logical_local()
               << "\n  physical local " << value.get_physical_local() << "\n)";
  }

private:
  friend detail::internals;

  std::size_t identity() const noexcept { return channel_; }
  // None applies to a stream.
  static property_list properties() { return {}; }

  const stream &word(kind type, unsigned value) const {
    detail::messages::put_word(type, channel_, value);
    return *this;
  }

  const stream &address(kind type, const volatile void *pointer) const {
    detail::messages::put_address(type, channel_, pointer);
    return *this;
  }

  template <typename T> const stream &number(T value) const {
    detail::messages::put_number(channel_, value);
    return *this;
  }

  template <typename Values> const stream &list(const Values &values, int count) const {
    *this << values[0];
    for (int i = 1; i < count; ++i)
      *this << ", " << values[i];
    return *this;
  }

  unsigned channel_;
  std::size_t total_size_;
  std::size_t work_item_size_;
};

} // namespace sycl

template <> struct std::hash<sycl::stream> : sycl::detail::identity_hash {};
