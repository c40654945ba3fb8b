// Work-items and groups that hand plain data to one another through atomics, fences and flags.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <cstdlib>

using sycl::memory_order, sycl::memory_scope;
using Counter = sycl::atomic_ref<int, memory_order::relaxed, memory_scope::device>;

constexpr int GROUP = 32;

// The group that finishes last sums what the others left. Every group has read those places before.
void last_group_sums(sycl::nd_item<1> item, int *partials, int *state) {
  const auto group = item.get_group();
  const int groups = item.get_group_range(0), own = item.get_local_id(0);
  int seen = 0;
  for (int i = own; i < groups; i += GROUP)
    seen += partials[2 * i + 1];
  const int sum = sycl::reduce_over_group(group, own + seen, sycl::plus<>());
  bool is_last = false;
  if (group.leader()) {
    partials[2 * item.get_group(0)] = sum + item.get_group(0);
    is_last = Counter(state[1]).fetch_add(1, memory_order::acq_rel) == groups - 1;
  }
  if (!sycl::group_broadcast(group, is_last))
    return;
  sycl::atomic_fence(memory_order::acquire, memory_scope::device);
  int total = 0;
  for (int i = own; i < groups; i += GROUP)
    total += partials[2 * i];
  total = sycl::reduce_over_group(group, total, sycl::plus<>());
  if (group.leader())
    state[0] = total;
}

void leaders_take_a_lock(sycl::nd_item<1> item, int *data, int *state) {
  for (bool is_done = !item.get_group().leader(); !is_done;) {
    if (Counter(state[1]).exchange(1, memory_order::acquire) == 0) {
      data[state[2]++] = item.get_group(0);
      state[0] += data[state[2] - 1] + 1;
      Counter(state[1]).store(0, memory_order::release);
      is_done = true;
    }
  }
}

void groups_draw_from_a_queue(sycl::nd_item<1> item, int *data, int *state) {
  const auto group = item.get_group();
  for (;;) {
    const int task = sycl::group_broadcast(group, group.leader() ? Counter(state[1])++ : 0);
    if (task >= int(2 * item.get_group_range(0)))
      break;
    const int sum = sycl::reduce_over_group(group, task ^ int(item.get_local_id(0)), sycl::plus<>());
    if (group.leader())
      Counter(state[0]) += data[task] = sum;
  }
}

// An optimiser may send the other lanes straight back to the shuffle, while the first is still busy.
void sub_groups_draw_from_a_queue(sycl::nd_item<1> item, int *data, int *state) {
  const auto lanes = item.get_sub_group();
  for (;;) {
    const int task = sycl::select_from_group(lanes, lanes.leader() ? Counter(state[1])++ : 0, 0);
    if (task >= int(2 * item.get_group_range(0)))
      break;
    const int next = sycl::select_from_group(lanes, task ^ int(lanes.get_local_linear_id()), 1);
    if (lanes.leader())
      Counter(state[0]) += data[task] = 3 * next;
  }
}

// The second of two children to arrive sums both, and goes on upwards.
void children_meet_in_a_tree(sycl::nd_item<1> item, int *data, int *state) {
  if (!item.get_group().leader())
    return;
  const int leaves = item.get_group_range(0);
  int *sums = data, *arrivals = data + 2 * leaves;
  int node = leaves + item.get_group(0);
  for (sums[node] = item.get_group(0) + 1; node > 1;) {
    node /= 2;
    if (Counter(arrivals[node]).fetch_add(1, memory_order::acq_rel) == 0)
      return;
    sums[node] = sums[2 * node] + sums[2 * node + 1];
  }
  state[0] = sums[1];
}

template <auto Pattern> void run(sycl::queue &queue, const char *name, int groups, int rounds) {
  int *data = sycl::malloc_device<int>(3 * groups + 4, queue), *state = data + 3 * groups;
  int first = 0, differing = 0;
  for (int round = 0, result; round < rounds; ++round) {
    queue.fill(data, 0, 3 * groups + 4);
    queue.parallel_for(sycl::nd_range<1>(groups * GROUP, GROUP), [=](auto item) { Pattern(item, data, state); });
    queue.copy(state, &result, 1).wait();
    first = round == 0 ? result : first;
    differing += result != first;
  }
  std::printf("%s: %d, and %d rounds differ\n", name, first, differing);
  sycl::free(data, queue);
}

// A GPU needs more groups and rounds than this to show a stale cache, and the arguments give them.
int main(int argc, char **argv) {
  const int groups = argc > 1 ? std::atoi(argv[1]) : 64, rounds = argc > 2 ? std::atoi(argv[2]) : 3;
  sycl::queue queue{sycl::property::queue::in_order{}};
  run<last_group_sums>(queue, "last group", groups, rounds);
  run<leaders_take_a_lock>(queue, "lock", groups, rounds);
  run<groups_draw_from_a_queue>(queue, "queue", groups, rounds);
  run<sub_groups_draw_from_a_queue>(queue, "queue of sub-groups", groups, rounds);
  run<children_meet_in_a_tree>(queue, "tree", groups, rounds);
}
