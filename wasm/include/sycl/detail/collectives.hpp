// The few exchanges that all group algorithms are made of. They go through local memory, since on most devices here a
// shuffle costs two barriers for each word. No barrier is inside a loop or a branch on data, and every work-item ends
// with the same bits.
#pragma once

#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <new>

namespace sycl::detail {

// Writes to memory that holds no T yet.
template <typename T> void place(T *slot, const T &value) { ::new (static_cast<void *>(slot)) T(value); }

// Among the work-items that really run, which in a hierarchical kernel is one for each group.
inline unsigned rank_in(sub_group members) { return members.get_local_linear_id(); }
inline unsigned size_of(sub_group members) { return members.get_local_linear_range(); }
template <int D> unsigned rank_in(const group<D> &) {
  return linearize(work_item::local_id<D>(), work_item::local_size<D>());
}
template <int D> unsigned size_of(const group<D> &) { return work_item::local_size<D>().size(); }

template <typename T> T broadcast(sub_group, const T &value, unsigned source) { return shuffle(value, source); }

// The results up to and including this work-item, up to the one before it (any value for the first), and for all.
template <typename T> struct scan_result {
  T inclusive;
  T exclusive;
  T total;
};

// Sub-groups are small, so on a GPU each work-item walks all the values itself, and two barriers are enough.
template <typename T, typename Operation>
scan_result<T> scan(sub_group members, const T &value, const Operation &operation) {
  constexpr std::size_t words = (sizeof(T) + 3) / 4;
  const unsigned rank = rank_in(members), size = size_of(members);
  // Sub-groups may be in different algorithms at once, so where their slots start must not depend on T.
  const std::size_t first_item = members.get_group_linear_id() * __syclpad_sub_group_size();
  unsigned *slots = __syclpad_sub_group_scratch(4 * words, first_item);
  const auto value_at = [&](unsigned lane) {
    T read = value;
    __builtin_memcpy(static_cast<void *>(&read), slots + lane * words, sizeof(T));
    return read;
  };

  unsigned own[words] = {};
  __builtin_memcpy(own, &value, sizeof(T));
  __builtin_memcpy(slots + rank * words, own, sizeof own);
  __syclpad_sub_group_barrier();
  if (__syclpad_takes_turns()) {
    if (rank == 0) {
      T total = value;
      for (unsigned lane = 1; lane < size; ++lane) {
        total = operation(total, value_at(lane));
        __builtin_memcpy(slots + lane * words, &total, sizeof(T));
      }
    }
    __syclpad_sub_group_barrier();
    const scan_result<T> result{value_at(rank), value_at(rank == 0 ? 0 : rank - 1), value_at(size - 1)};
    __syclpad_sub_group_barrier();
    return result;
  }

  const T first = value_at(0);
  scan_result<T> result{first, first, first};
#pragma nounroll
  for (unsigned lane = 1; lane < size; ++lane) {
    result.total = operation(result.total, value_at(lane));
    if (lane < rank)
      result.exclusive = result.total;
    if (lane <= rank)
      result.inclusive = result.total;
  }
  __syclpad_sub_group_barrier();
  return result;
}

template <typename T, typename Operation> T reduce(sub_group members, const T &value, const Operation &operation) {
  return scan(members, value, operation).total;
}

template <typename T> T *scratch_for_each_item() {
  return reinterpret_cast<T *>(__syclpad_group_scratch((sizeof(T) + 3) / 4 * 4));
}

// Each function that uses the scratch memory ends with a barrier, so that the next one can write to it at once.
template <typename T> T release_scratch(T result) {
  __syclpad_work_group_barrier();
  return result;
}

template <int D, typename T> T broadcast(const group<D> &members, const T &value, unsigned source) {
  // There is scratch for at least 32 work-items, and one value needs it all.
  T *slot = reinterpret_cast<T *>(__syclpad_group_scratch((sizeof(T) + 127) / 128 * 4));
  if (rank_in(members) == source)
    place(slot, value);
  __syclpad_work_group_barrier();
  return release_scratch(*slot);
}

template <int D, typename T, typename Operation>
T reduce(const group<D> &members, const T &value, const Operation &operation) {
  constexpr unsigned columns = 32;
  const unsigned rank = rank_in(members), size = size_of(members);
  T *values = scratch_for_each_item<T>();
  const auto fold_into_own = [&](unsigned step, unsigned end) {
    T folded = values[rank];
#pragma nounroll
    for (unsigned i = rank + step; i < end; i += step)
      folded = operation(folded, values[i]);
    values[rank] = folded;
  };

  place(values + rank, value);
  __syclpad_work_group_barrier();
  if (rank < columns)
    fold_into_own(columns, size);
  __syclpad_work_group_barrier();
  if (rank == 0)
    fold_into_own(1, size < columns ? size : columns);
  __syclpad_work_group_barrier();
  return release_scratch(values[0]);
}

template <int D, typename T, typename Operation>
scan_result<T> scan(const group<D> &members, const T &value, const Operation &operation) {
  // Odd, so that work-items that walk neighbouring rows use different banks of a GPU's local memory.
  constexpr unsigned row = 33;
  const unsigned rank = rank_in(members), size = size_of(members);
  T *values = scratch_for_each_item<T>();
  const auto accumulate = [&](unsigned first, unsigned step, unsigned end) {
#pragma nounroll
    for (unsigned i = first + step; i < end; i += step)
      values[i] = operation(values[i - step], values[i]);
  };

  place(values + rank, value);
  __syclpad_work_group_barrier();
  if (__syclpad_takes_turns()) {
    if (rank == 0)
      accumulate(0, 1, size);
    __syclpad_work_group_barrier();
    return release_scratch(scan_result<T>{values[rank], values[rank == 0 ? 0 : rank - 1], values[size - 1]});
  }

  // Scans each row, and then the column of their last values, which leaves that column final.
  accumulate(rank * row, 1, (rank + 1) * row < size ? (rank + 1) * row : size);
  __syclpad_work_group_barrier();
  if (rank == 0)
    accumulate(row - 1, row, size);
  __syclpad_work_group_barrier();

  const auto up_to = [&](unsigned i) -> T {
    if (i < row || i % row == row - 1)
      return values[i];
    return operation(values[i - i % row - 1], values[i]);
  };
  return release_scratch(scan_result<T>{up_to(rank), up_to(rank == 0 ? 0 : rank - 1), up_to(size - 1)});
}

} // namespace sycl::detail
