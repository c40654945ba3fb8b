// Barriers, broadcasts and shuffles.
#pragma once

#include <sycl/detail/collectives.hpp>

namespace sycl {

template <typename T> struct is_group : std::false_type {};
template <int Dimensions> struct is_group<group<Dimensions>> : std::true_type {};
template <> struct is_group<sub_group> : std::true_type {};
template <typename T> inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {
template <typename Group> using if_group = std::enable_if_t<is_group_v<Group>, int>;
}

template <int Dimensions> void group_barrier(group<Dimensions>, memory_scope scope = memory_scope::work_group) {
  __syclpad_at_scope(static_cast<int>(scope));
  __syclpad_work_group_barrier();
}

inline void group_barrier(sub_group, memory_scope = memory_scope::sub_group) { __syclpad_sub_group_barrier(); }

template <typename Group, typename T, detail::if_group<Group> = 0>
T group_broadcast(Group g, T x, typename Group::linear_id_type local_linear_id = 0) {
  __syclpad_at_lane(local_linear_id, g.get_local_linear_range());
  return detail::broadcast(g, x, local_linear_id);
}

template <typename Group, typename T, detail::if_group<Group> = 0>
T group_broadcast(Group g, T x, typename Group::id_type local_id) {
  return sycl::group_broadcast(
      g, x, static_cast<typename Group::linear_id_type>(detail::linearize(local_id, g.get_local_range())));
}

template <typename T> T select_from_group(sub_group g, T x, id<1> remote_local_id) {
  return g.shuffle(x, remote_local_id);
}

template <typename T> T shift_group_left(sub_group g, T x, sub_group::linear_id_type delta = 1) {
  return g.shuffle_down(x, delta);
}

template <typename T> T shift_group_right(sub_group g, T x, sub_group::linear_id_type delta = 1) {
  return g.shuffle_up(x, delta);
}

template <typename T> T permute_group_by_xor(sub_group g, T x, sub_group::linear_id_type mask) {
  return g.shuffle_xor(x, mask);
}

} // namespace sycl
