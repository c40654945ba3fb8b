// Mistakes inside one kernel. Each scene gives findings of its marked kind alone, at every marked line.
#include "scene.hpp"

SCENE(column_past_the_row) {
  buffer<int, 2> grid{range{4, 4}};
  q.submit([&](handler &h) {
    accessor cells{grid, h, write_only, no_init};
    h.parallel_for(range{3, 5}, [=](id<2> i) { cells[i[0]][i[1]] = i[1]; }); // expect: out-of-bounds
  });
}

SCENE(swapped_id_in_three_dimensions) {
  buffer<float, 3> box{range{2, 3, 4}};
  q.submit([&](handler &h) {
    accessor cells{box, h};
    h.parallel_for(range{2, 4, 3}, [=](id<3> i) { cells[i] = 1; }); // expect: out-of-bounds
  });
}

SCENE(past_a_ranged_accessor) {
  std::vector<int> values(32);
  buffer whole{values};
  q.submit([&](handler &h) {
    accessor part{whole, h, range{8}, id{4}};
    h.parallel_for(8, [=](id<1> i) { part[i + 4] = 1; }); // expect: out-of-bounds
  });
}

SCENE(into_the_next_allocation) {
  NUMBERS(first, 16);
  NUMBERS(second, 64);
  q.single_task([=] { second[0] = first[40]; }).wait(); // expect: out-of-bounds
}

SCENE(before_the_start_and_unused) {
  NUMBERS(values, 16);
  q.parallel_for(16, [=](int i) { [[maybe_unused]] int left = values[i - 1]; }).wait(); // expect: out-of-bounds
}

SCENE(rounded_up_range_then_read_back) {
  int *device = malloc_device<int>(50, q);
  NUMBERS(out, 50);
  q.parallel_for(nd_range<1>{64, 32}, [=](nd_item<1> it) { device[it.get_global_id(0) + 1] = 2; }).wait(); // expect: out-of-bounds
  q.parallel_for(50, [=](id<1> i) { out[i] = 10 / device[i]; }).wait();
  free(device, q);
}

SCENE(local_halo_into_its_neighbour) {
  NUMBERS(out, 32);
  q.submit([&](handler &h) {
    local_accessor<int> tile{16, h}, other{16, h};
    h.parallel_for(nd_range<1>{32, 16}, [=](nd_item<1> it) {
      const int me = it.get_local_id(0);
      int *raw = &tile[0];
      raw[me] = other[me] = me;
      group_barrier(it.get_group());
      out[it.get_global_id(0)] = raw[me + 1]; // expect: out-of-bounds
    });
  }).wait();
}

SCENE(group_local_array) {
  q.parallel_for(nd_range<1>{16, 16}, [=](nd_item<1> it) {
    auto &tile = *ext::oneapi::group_local_memory_for_overwrite<int[2][8]>(it.get_group());
    tile[0][it.get_local_id(0)] = 1; // expect: out-of-bounds
  }).wait();
}

SCENE(private_arrays) {
  NUMBERS(out, 4);
  q.parallel_for(4, [=](id<1> i) {
    int window[4], *walker = window;
    for (int k = 0; k <= 4; ++k)
      window[k] = k; // expect: out-of-bounds
    std::array<int, 3> three{1, 2, 3};
    out[i] = three[3]; // expect: out-of-bounds
    out[i] += walker[i + 1]; // expect: out-of-bounds
  }).wait();
}

SCENE(constant_table) {
  static constexpr int table[3] = {1, 2, 3};
  NUMBERS(out, 4);
  q.parallel_for(4, [=](id<1> i) { out[i] = table[i]; }).wait(); // expect: out-of-bounds
}

SCENE(null_pointer) {
  int *missing = nullptr;
  q.parallel_for(4, [=](id<1> i) { missing[i] = 1; }).wait(); // expect: out-of-bounds
}

SCENE(shift_in_place) {
  NUMBERS(values, 65);
  q.parallel_for(64, [=](id<1> i) {
    const int next = values[i + 1]; // expect: data-race
    values[i] = next; // expect: data-race
  }).wait();
}

SCENE(bytes_in_place) {
  Numbers<char> text(q, 16);
  char *letters = text.data;
  q.parallel_for(16, [=](id<1> i) { letters[i % 3 + 4] = i; }).wait(); // expect: data-race
}

SCENE(whole_structures) {
  float4 *points = malloc_shared<float4>(8, q);
  for (int i = 0; i < 8; ++i)
    points[i] = float4(i);
  q.parallel_for(7, [=](id<1> i) { points[i + 1] = points[i]; }).wait(); // expect: data-race
  free(points, q);
}

SCENE(no_barrier_after_staging) {
  NUMBERS(values, 32);
  q.submit([&](handler &h) {
    local_accessor<int> tile{16, h};
    h.parallel_for(nd_range<1>{32, 16}, [=](nd_item<1> it) {
      const int me = it.get_local_id(0), i = it.get_global_id(0);
      tile[me] = values[i]; // expect: data-race
      values[i] = tile[15 - me]; // expect: data-race
    });
  }).wait();
}

SCENE(no_barrier_before_the_next_tile_of_ones) {
  NUMBERS(out, 8);
  q.submit([&](handler &h) {
    local_accessor<float> tile{8, h};
    h.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
      float sum = 0;
      for (int t = 0; t < 2; ++t) {
        tile[it.get_local_id(0)] = 1; // expect: data-race
        it.barrier();
        for (int k = 0; k < 8; ++k)
          sum += tile[k]; // expect: data-race
      }
      out[it.get_global_id(0)] = sum;
    });
  }).wait();
}

SCENE(a_barrier_does_not_reach_other_groups) {
  NUMBERS(partial, 4);
  NUMBERS(total, 1);
  q.parallel_for(nd_range<1>{32, 8}, [=](nd_item<1> it) {
    if (it.get_local_id(0) == 0)
      partial[it.get_group(0)] = 7; // expect: data-race
    group_barrier(it.get_group());
    if (it.get_global_id(0) == 31)
      *total = partial[0] + partial[3]; // expect: data-race
  }).wait();
}

SCENE(a_sub_group_barrier_is_too_narrow) {
  NUMBERS(values, 64);
  q.parallel_for(nd_range<1>{64, 64}, [=](nd_item<1> it) {
    const int first = values[0]; // expect: data-race
    group_barrier(it.get_sub_group());
    if (it.get_local_id(0) == 0)
      values[0] = first + 1; // expect: data-race
  }).wait();
}

SCENE(counting_on_lockstep) {
  NUMBERS(sums, 32);
  q.parallel_for(nd_range<1>{32, 32}, [=](nd_item<1> it) {
    const int me = it.get_local_id(0);
    volatile int *shared = sums;
    for (int step = 16; step > 0; step /= 2)
      if (me < step)
        shared[me] = shared[me] + shared[me + step]; // expect: data-race
  }).wait();
}

SCENE(counter_cleared_without_a_barrier) {
  q.submit([&](handler &h) {
    local_accessor<int> count{1, h};
    h.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
      if (it.get_local_id(0) == 0)
        count[0] = 0; // expect: data-race
      Atomic<>{count[0]} += 1; // expect: data-race
    });
  }).wait();
}

SCENE(counter_read_without_a_barrier) {
  NUMBERS(count, 2);
  q.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
    Atomic<>{count[0]} += 1; // expect: data-race
    if (it.get_local_id(0) == 0)
      count[1] = count[0]; // expect: data-race
  }).wait();
}

SCENE(scope_of_one_group) {
  NUMBERS(count, 1);
  q.parallel_for(nd_range<1>{16, 8}, [=](nd_item<1>) {
    Atomic<memory_order::relaxed, memory_scope::work_group>{*count} += 1; // expect: data-race
  }).wait();
}

SCENE(relaxed_lock) {
  NUMBERS(state, 2);
  q.parallel_for(8, [=](id<1>) {
    Atomic<> lock{state[0]};
    while (lock.exchange(1) != 0) {}
    state[1] += 1; // expect: data-race
    lock.store(0);
  }).wait();
}

SCENE(flag_before_data) {
  NUMBERS(state, 3);
  q.parallel_for(2, [=](id<1> i) {
    Atomic<memory_order::acq_rel> ready{state[0]};
    if (i == 0) {
      ready.store(1);
      state[1] = 42; // expect: data-race
    } else if (ready.load() == 1) {
      state[2] = state[1]; // expect: data-race
    }
  }).wait();
}

SCENE(a_lock_for_each_group) {
  NUMBERS(total, 1);
  int *locks = malloc_device<int>(2, q);
  q.fill(locks, 0, 2).wait();
  q.parallel_for(nd_range<1>{8, 4}, [=](nd_item<1> it) {
    Atomic<memory_order::acq_rel> lock{locks[it.get_group(0)]};
    while (lock.exchange(1) != 0) {}
    *total += 1; // expect: data-race
    lock.store(0);
  }).wait();
  free(locks, q);
}

SCENE(hierarchical_total) {
  NUMBERS(out, 2);
  q.submit([&](handler &h) {
    h.parallel_for_work_group(range{2}, range{8}, [=](group<1> g) {
      int sum = 0;
      g.parallel_for_work_item([&](h_item<1> it) { sum += 1 + it.get_local_id(0); }); // expect: data-race
      out[g.get_group_id(0)] = sum;
    });
  }).wait();
}

SCENE(beside_a_reduction) {
  NUMBERS(total, 1);
  NUMBERS(pairs, 2048);
  q.parallel_for(range{4096}, reduction(total, plus<>()), [=](id<1> i, auto &sum) {
    pairs[i / 2] += 1; // expect: data-race
    sum += 1;
  }).wait();
}

SCENE(early_return) {
  NUMBERS(out, 20);
  q.submit([&](handler &h) {
    local_accessor<int> tile{16, h};
    h.parallel_for(nd_range<1>{32, 16}, [=](nd_item<1> it) {
      const int me = it.get_local_id(0), i = it.get_global_id(0);
      if (i >= 20)
        return;
      tile[me] = i;
      it.barrier(); // expect: barrier-divergence
      out[i] = tile[15 - me];
    });
  }).wait();
}

SCENE(a_barrier_on_each_side) {
  q.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
    if (it.get_local_id(0) % 2)
      group_barrier(it.get_group()); // expect: barrier-divergence
    else
      group_barrier(it.get_group()); // expect: barrier-divergence
  }).wait();
}

SCENE(barrier_inside_the_tree_step) {
  NUMBERS(sums, 16);
  q.parallel_for(nd_range<1>{16, 16}, [=](nd_item<1> it) {
    const int me = it.get_local_id(0);
    for (int step = 8; step > me; step /= 2) {
      sums[me] += sums[me + step];
      group_barrier(it.get_group()); // expect: barrier-divergence
    }
  }).wait();
}

SCENE(group_calls_in_a_branch) {
  NUMBERS(out, 64);
  q.parallel_for(nd_range<1>{64, 64}, [=](nd_item<1> it) {
    if (it.get_local_id(0) < 40)
      out[it.get_local_id(0)] = reduce_over_group(it.get_group(), 1, plus<>()); // expect: barrier-divergence
  }).wait();
  q.parallel_for(nd_range<1>{64, 64}, [=](nd_item<1> it) {
    if (it.get_local_id(0) % 2 == 0)
      out[it.get_local_id(0)] = shift_group_left(it.get_sub_group(), 1); // expect: barrier-divergence
  }).wait();
}

SCENE(local_histogram_never_cleared) {
  q.submit([&](handler &h) {
    local_accessor<int> bins{4, h};
    h.parallel_for(nd_range<1>{16, 8}, [=](nd_item<1> it) {
      Atomic<>{bins[it.get_local_id(0) % 4]}++; // expect: uninitialized-read
    });
  }).wait();
}

SCENE(half_a_tile_copied_out) {
  NUMBERS(out, 16);
  q.submit([&](handler &h) {
    local_accessor<int> tile{16, h};
    h.parallel_for(nd_range<1>{16, 16}, [=](nd_item<1> it) {
      const int me = it.get_local_id(0);
      if (me < 8)
        tile[me] = me;
      it.barrier();
      out[me] = tile[15 - me]; // expect: uninitialized-read
    });
  }).wait();
}

SCENE(undefined_input_used_after_staging) {
  float *input = malloc_device<float>(8, q);
  q.memset(input, 0, 8).wait();
  NUMBERS(out, 8);
  q.submit([&](handler &h) {
    local_accessor<float> tile{8, h};
    h.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
      const int me = it.get_local_id(0);
      tile[me] = input[me]; // expect: uninitialized-read
      it.barrier();
      out[me] = tile[7 - me] * 2; // expect: uninitialized-read
    });
  }).wait();
  free(input, q);
}

SCENE(no_init_and_fresh_buffers) {
  std::vector<int> values(8, 1);
  buffer kept{values};
  buffer<int> fresh{8};
  q.submit([&](handler &h) {
    accessor a{kept, h, read_write, no_init};
    accessor b{fresh, h};
    h.parallel_for(8, [=](id<1> i) {
      a[i] += 1; // expect: uninitialized-read
      b[i] *= 2; // expect: uninitialized-read
    });
  });
}

SCENE(undefined_indices) {
  int *order = malloc_device<int>(8, q);
  NUMBERS(out, 8);
  q.parallel_for(8, [=](id<1> i) { out[order[i]] = i; }).wait(); // expect: uninitialized-read
  free(order, q);
}

SCENE(reduction_without_a_start) {
  int *total = malloc_shared<int>(1, q);
  q.parallel_for(range{64}, reduction(total, plus<>()), [=](id<1> i, auto &sum) { sum += i; }).wait(); // expect: uninitialized-read
  free(total, q);
}

int global_table[4];

SCENE(stack_and_globals) {
  NUMBERS(out, 4);
  int on_stack[4] = {}, *stack = on_stack, *global = global_table;
  q.parallel_for(4, [=](id<1> i) {
    stack[i] = 1; // expect: device-access-to-host-memory
    out[i] = global[i]; // expect: device-access-to-host-memory
  }).wait();
}

SCENE(captured_this) {
  struct Scaler {
    int factor = 3;
    void apply(queue &q, int *values) {
      q.parallel_for(4, [this, values](id<1> i) { values[i] *= factor; }); // expect: device-access-to-host-memory
      q.wait();
    }
  };
  NUMBERS(out, 4);
  Scaler().apply(q, out);
}

SCENE(lane_that_is_not_there) {
  NUMBERS(out, 8);
  q.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
    out[it.get_local_id(0)] = select_from_group(it.get_sub_group(), 1, 20); // expect: lane-out-of-range
  }).wait();
}
