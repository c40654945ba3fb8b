// A work-item as plain C++: an object that runs to its next barrier and returns. It uses nothing of SYCL's own ids,
// atomics or group algorithms.
#pragma once

#include "operations.hpp"

#include <memory>
#include <vector>

#define RESUME(point)                                                                                                  \
  if (resume_point == point)                                                                                           \
  goto resume##point
#define WAIT(members, point)                                                                                           \
  return wait(members, point);                                                                                         \
  resume##point:

struct Shape {
  int dimensions;
  u32 global[3], local[3];
  u32 sub_group_size;
};

// A work-group or a sub-group: a run of the work-group's items.
struct Members {
  u32 first, count, rank, number;

  u32 get_local_linear_id() const { return rank; }
  u32 get_local_linear_range() const { return count; }
  u32 get_group_linear_id() const { return number; }
};

struct Ids {
  const Shape *shape;
  Members group, sub_group;

  Members get_group() const { return group; }
  Members get_sub_group() const { return sub_group; }
  u32 get_group_linear_id() const { return group.number; }
  u32 get_local_linear_id() const { return group.rank; }
  u32 get_global_range(int axis) const { return shape->global[axis]; }
  u32 get_local_range(int axis) const { return shape->local[axis]; }
  u32 get_group_range(int axis) const { return shape->global[axis] / shape->local[axis]; }
  u32 get_group(int axis) const { return along(axis, group.number, &Ids::get_group_range); }
  u32 get_local_id(int axis) const { return along(axis, group.rank, &Ids::get_local_range); }
  u32 get_global_id(int axis) const { return get_group(axis) * get_local_range(axis) + get_local_id(axis); }

  // Over a plain range, each work-item is a group of its own.
  u32 get_linear_id() const { return group.number; }
  u32 get_id(int axis) const { return get_group(axis); }
  u32 get_range(int axis) const { return get_global_range(axis); }

  u32 along(int axis, u32 linear, u32 (Ids::*range)(int) const) const {
    for (int faster = shape->dimensions - 1; faster > axis; --faster)
      linear /= (this->*range)(faster);
    return linear % (this->*range)(axis);
  }
};

template <typename T> struct PlainAtomic {
  T &object;

  T load() { return object; }
  void store(T x) { object = x; }
  T exchange(T x) { return std::swap(object, x), x; }
  bool compare_exchange_strong(T &expected, T x) {
    return object == expected ? (store(x), true) : (expected = object, false);
  }
  T fetch_add(T x) { return exchange(wrapping(object) + x); }
  T fetch_sub(T x) { return exchange(wrapping(object) - x); }
  T fetch_min(T x) { return exchange(x < object ? x : object); }
  T fetch_max(T x) { return exchange(x > object ? x : object); }
  T fetch_and(T x) { return exchange(object & x); }
  T fetch_or(T x) { return exchange(object | x); }
  T fetch_xor(T x) { return exchange(object ^ x); }

  static std::conditional_t<std::is_integral_v<T>, u64, T> wrapping(T x) { return x; }
};

struct HostItem {
  static inline void **memory;
  static inline std::vector<std::unique_ptr<HostItem>> work_group;

  Ids item;
  int resume_point = 0;
  // Whom it waits for: nobody while it can run, and once it has ended.
  Members awaited{};
  bool can_run = true;
  // A value is published when all have arrived, so that one who runs ahead cannot change it.
  std::array<char, 16> offered, published;

  virtual ~HostItem() = default;
  virtual void run() = 0;

  void wait(Members members, int point) { awaited = members, resume_point = point; }
  template <typename T> void offer(const T &x) { std::memcpy(&offered, &x, sizeof x); }
  template <sycl::access::address_space, typename T> static PlainAtomic<T> atomic(T &object) { return {object}; }

  template <typename T> static T group_broadcast(Members members, T x, u32 rank) {
    if (rank < members.count)
      std::memcpy(&x, &work_group[members.first + rank]->published, sizeof x);
    return x;
  }
  template <typename T> static T select_from_group(Members m, T x, u32 rank) { return group_broadcast(m, x, rank); }
  template <typename T> static T shift_group_left(Members m, T x, u32 by) { return group_broadcast(m, x, m.rank + by); }
  template <typename T> static T shift_group_right(Members m, T x, u32 by) {
    return group_broadcast(m, x, m.rank - by);
  }
  template <typename T> static T permute_group_by_xor(Members m, T x, u32 mask) {
    return group_broadcast(m, x, m.rank ^ mask);
  }

  template <typename T, typename Operation> static T fold(Members m, T total, u32 from, u32 to, Operation operation) {
    for (u32 rank = from; rank < to; ++rank)
      total = operation(total, group_broadcast(m, total, rank));
    return total;
  }
  template <typename T, typename Operation> static T reduce_over_group(Members m, T x, Operation operation) {
    return fold(m, group_broadcast(m, x, 0), 1, m.count, operation);
  }
  template <typename T, typename Operation> static T inclusive_scan_over_group(Members m, T x, Operation operation) {
    return fold(m, x, 0, m.rank, operation);
  }
  template <typename T, typename Operation>
  static T exclusive_scan_over_group(Members m, T, T initial, Operation operation) {
    return fold(m, initial, 0, m.rank, operation);
  }
  static bool any_of_group(Members m, bool x) { return reduce_over_group(m, x, std::logical_or<>()); }
  static bool all_of_group(Members m, bool x) { return reduce_over_group(m, x, std::logical_and<>()); }
  static bool none_of_group(Members m, bool x) { return !any_of_group(m, x); }
};

template <typename Host> HostItem *create() { return new Host; }

// Lets go of those whose whole group or sub-group has reached the same barrier, and says whether there were any.
inline bool release_barriers() {
  auto &items = HostItem::work_group;
  bool released = false;
  for (u32 rank = 0; rank < items.size(); ++rank) {
    const Members members = items[rank]->awaited;
    bool complete = members.count > 0 && members.first == rank;
    for (u32 i = 0; complete && i < members.count; ++i)
      complete = items[rank + i]->awaited.count > 0 && items[rank + i]->resume_point == items[rank]->resume_point;
    for (u32 i = 0; complete && i < members.count; ++i) {
      HostItem &each = *items[rank + i];
      each.published = each.offered, each.awaited = {}, each.can_run = released = true;
    }
  }
  return released;
}

inline void run_on_host(const Shape &shape, HostItem *(*create)(), void **memory) {
  u32 size = 1, groups = 1;
  for (int axis = 0; axis < shape.dimensions; ++axis)
    size *= shape.local[axis], groups *= shape.global[axis] / shape.local[axis];

  HostItem::memory = memory;
  auto &items = HostItem::work_group;
  for (u32 group = 0; group < groups; ++group) {
    items.clear();
    for (u32 rank = 0; rank < size; ++rank) {
      const u32 width = shape.sub_group_size, first = rank - rank % width;
      items.emplace_back(create())->item = {
          &shape, {0, size, rank, group}, {first, std::min(width, size - first), rank - first, rank / width}};
    }
    do {
      for (auto &each : items)
        if (std::exchange(each->can_run, false))
          each->run();
    } while (release_barriers());
    for (auto &each : items)
      if (each->awaited.count > 0)
        throw std::logic_error("the generator wrote a barrier that not every work-item reaches");
  }
}
