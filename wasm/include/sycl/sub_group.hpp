// The sub-group of the calling work-item.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/detail/factory.hpp>
#include <sycl/detail/work_item.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstdint>

namespace sycl {
namespace detail {

// The value that `lane` passed, moved one word at a time.
template <typename T> T shuffle(T value, std::uint32_t lane) noexcept {
  constexpr std::size_t count = (sizeof(T) + 3) / 4;
  unsigned words[count] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (std::size_t i = 0; i < count; ++i)
    words[i] = __syclpad_sub_group_shuffle(words[i], lane);
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
  return value;
}

} // namespace detail

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  std::uint32_t get_group_linear_id() const noexcept { return detail::work_item::local_linear_id() / width(); }
  std::uint32_t get_local_linear_id() const noexcept { return detail::work_item::local_linear_id() % width(); }
  std::uint32_t get_group_linear_range() const noexcept {
    return (detail::work_item::local_linear_size() + width() - 1) / width();
  }
  std::uint32_t get_local_linear_range() const noexcept {
    const std::uint32_t remaining = detail::work_item::local_linear_size() - get_group_linear_id() * width();
    return remaining < width() ? remaining : width();
  }

  id<1> get_group_id() const noexcept { return get_group_linear_id(); }
  id<1> get_local_id() const noexcept { return get_local_linear_id(); }
  range<1> get_group_range() const noexcept { return get_group_linear_range(); }
  range<1> get_local_range() const noexcept { return get_local_linear_range(); }
  range<1> get_max_local_range() const noexcept { return width(); }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  // A work-item can only ever hold its own sub-group.
  friend bool operator==(const sub_group &, const sub_group &) noexcept { return true; }
  friend bool operator!=(const sub_group &, const sub_group &) noexcept { return false; }

  // The rest is from the oneAPI extension that came before SYCL 2020.
  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    __syclpad_sub_group_barrier();
  }

  template <typename T> T shuffle(T value, id<1> lane) const noexcept {
    __syclpad_at_lane(lane[0], get_local_linear_range());
    return detail::shuffle(value, lane[0]);
  }
  template <typename T> T shuffle_down(T value, std::uint32_t delta) const noexcept {
    return detail::shuffle(value, get_local_linear_id() + delta);
  }
  template <typename T> T shuffle_up(T value, std::uint32_t delta) const noexcept {
    return detail::shuffle(value, get_local_linear_id() - delta);
  }
  template <typename T> T shuffle_xor(T value, id<1> mask) const noexcept {
    return shuffle(value, get_local_linear_id() ^ mask[0]);
  }

  // Block transfers: each work-item takes the element at its lane, and a vec's further elements follow a sub-group
  // apart.
  template <typename Pointer> auto load(Pointer source) const noexcept { return source[get_local_linear_id()]; }

  template <int N, typename Pointer> auto load(Pointer source) const noexcept {
    vec<decltype(load(source)), N> values;
    for (int i = 0; i < N; ++i)
      values[i] = load(source + i * width());
    return values;
  }

  template <typename Pointer, typename T> void store(Pointer destination, const T &value) const noexcept {
    destination[get_local_linear_id()] = value;
  }

  template <int N, typename Pointer, typename T>
  void store(Pointer destination, const vec<T, N> &values) const noexcept {
    if constexpr (std::is_same_v<decltype(load(destination)), vec<T, N>>) {
      destination[get_local_linear_id()] = values;
    } else {
      for (int i = 0; i < N; ++i)
        store(destination + i * width(), values[i]);
    }
  }

private:
  friend detail::factory;
  sub_group() = default;

  static std::uint32_t width() noexcept { return __syclpad_sub_group_size(); }
};

} // namespace sycl
