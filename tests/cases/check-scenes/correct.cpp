// Idioms that look like mistakes and are not.
#include "scene.hpp"

SCENE(same_value_twice) {
  NUMBERS(state, 2);
  NUMBERS(out, 64);
  q.parallel_for(64, [=](id<1> i) {
    if (i % 3 == 0)
      state[0] = 7;
    state[1] = 9;
    out[i] = state[1];
  }).wait();
}

SCENE(padding_and_unused_bytes) {
  struct Padded { char tag; double weight; short rank; };
  struct Flags { unsigned low : 3, high : 5; };
  auto *first = malloc_device<Padded>(8, q), *second = malloc_device<Padded>(8, q);
  auto *flags = malloc_device<Flags>(8, q);
  int *undefined = malloc_device<int>(8, q), back[8];
  NUMBERS(out, 8);
  q.parallel_for(8, [=](id<1> i) {
    first[i].tag = 'a', first[i].weight = 1;
    flags[i].low = 1;
  }).wait();
  q.submit([&](handler &h) {
    local_accessor<int> tile{8, h};
    h.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
      const int i = it.get_local_id(0);
      Padded copy = first[i];
      second[i] = copy;
      second[i] = first[i];
      for (unsigned byte = 0; byte < sizeof(Padded); ++byte)
        reinterpret_cast<char *>(second + i)[byte] = reinterpret_cast<char *>(first + i)[byte];
      tile[i] = undefined[i];
      const int spare = tile[i];
      out[i] = second[i].tag + second[i].weight + flags[i].low + (i > 8 ? spare : 0);
    });
  }).wait();
  q.copy(undefined, back, 8).wait();
  for (void *each : {(void *)first, (void *)second, (void *)flags, (void *)undefined})
    free(each, q);
}

SCENE(neighbouring_bytes) {
  for (int count : {61, 300001}) {
    char *bytes = malloc_shared<char>(count, q);
    q.parallel_for((count + 1) / 2, [=](id<1> i) { bytes[2 * i] = 1; });
    q.parallel_for(count / 2, [=](id<1> i) { bytes[2 * i + 1] = 2; });
    q.wait();
    q.parallel_for(count, [=](id<1> i) { bytes[i] += i; }).wait();
    free(bytes, q);
  }
}

SCENE(end_pointers) {
  std::vector<int> values(16, 1);
  NUMBERS(numbers, 8);
  int *end = numbers + 8, *one_based = numbers - 1;
  buffer held{values};
  q.submit([&](handler &h) {
    accessor all{held, h, read_only};
    h.parallel_for(nd_range<1>{8, 8}, [=](nd_item<1> it) {
      const int total = joint_reduce(it.get_group(), &all[0], &all[16], plus<>());
      end[-1 - int(it.get_local_id(0))] = total + (&all[16])[-1] + one_based[8 - it.get_local_id(0)];
    });
  }).wait();
  host_accessor view{held};
  std::sort(&view[0], &view[16]);
}

SCENE(locks_and_flags) {
  NUMBERS(state, 8);
  std::fill_n(state, 8, 0);
  q.parallel_for(nd_range<1>{64, 8}, [=](nd_item<1>) {
    Atomic<> lock{state[0]};
    for (int open = 0; !lock.compare_exchange_strong(open, 1, memory_order::acquire, memory_order::relaxed);)
      open = 0;
    state[1] += 1;
    lock.store(0, memory_order::release);
  }).wait();
  q.parallel_for(64, [=](id<1>) {
    Atomic<> lock{state[2]};
    while (lock.exchange(1) != 0) {}
    atomic_fence(memory_order::acquire, memory_scope::device);
    state[3] += 1;
    atomic_fence(memory_order::release, memory_scope::device);
    lock.store(0);
  }).wait();
  q.parallel_for(3, [=](id<1> i) {
    Atomic<memory_order::acq_rel> first{state[4]}, second{state[5]};
    if (i == 0)
      state[6] = 42, first.store(1);
    else if (i == 1 && first.load())
      second.store(1);
    else if (i == 2 && second.load())
      state[7] = state[6];
  }).wait();
}

SCENE(last_block) {
  for (int way = 0; way < 3; ++way) {
    NUMBERS(partial, 32);
    NUMBERS(state, 2);
    q.parallel_for(nd_range<1>{32, 8}, [=](nd_item<1> it) {
      partial[it.get_global_id(0)] = 5;
      if (way == 1)
        atomic_fence(memory_order::release, memory_scope::device);
      group_barrier(it.get_group(), way == 2 ? memory_scope::device : memory_scope::work_group);
      bool is_last = false;
      if (it.get_group().leader())
        is_last = Atomic<>{state[0]}.fetch_add(1, way == 0 ? memory_order::acq_rel : memory_order::relaxed) == 3;
      if (!group_broadcast(it.get_group(), is_last))
        return;
      if (way > 0)
        atomic_fence(memory_order::acquire, memory_scope::device);
      const int total = joint_reduce(it.get_group(), partial, partial + 32, plus<>());
      if (it.get_group().leader())
        state[1] = total, state[0] = 0;
    }).wait();
  }
}

SCENE(sub_groups_on_their_own) {
  NUMBERS(values, 80);
  q.parallel_for(nd_range<1>{80, 80}, [=](nd_item<1> it) {
    const sub_group lanes = it.get_sub_group();
    const int i = it.get_local_id(0), lane = lanes.get_local_linear_id(), size = lanes.get_local_linear_range();
    for (unsigned round = 0; round <= lanes.get_group_linear_id(); ++round) {
      int next = values[i - lane + (lane + 1) % size];
      next += shift_group_left(lanes, next, 4);
      values[i] = next;
      group_barrier(lanes);
    }
    group_barrier(it.get_group());
    const int first = values[0];
    group_barrier(it.get_group());
    values[79 - i] = first;
  }).wait();
}

SCENE(hierarchical_steps) {
  NUMBERS(values, 32);
  q.submit([&](handler &h) {
    h.parallel_for_work_group(range{2}, range{16}, [=](group<1> g) {
      int tile[16];
      private_memory<int> own{g};
      g.parallel_for_work_item([&](h_item<1> it) {
        int twice[2] = {values[it.get_global_id(0)], 1};
        tile[it.get_local_id(0)] = own(it) = twice[it.get_local_id(0) % 2];
      });
      for (unsigned step = 8; step > 0; step /= 2)
        g.parallel_for_work_item(range{step}, [&](h_item<1> it) { tile[it.get_local_id(0)] += tile[it.get_local_id(0) + step]; });
      g.parallel_for_work_item([&](h_item<1> it) { values[it.get_global_id(0)] = tile[0] + own(it); });
    });
  }).wait();
}

SCENE(every_way_to_order) {
  NUMBERS(values, 8);
  NUMBERS(out, 8);
  const auto bump = [=](id<1> i) { values[i] += 1; };
  event first = q.parallel_for(8, bump);
  event left = q.parallel_for(range{4}, first, [=](id<1> i) { out[i] = values[i]; });
  event right = q.parallel_for(range{4}, first, [=](id<1> i) { out[i + 4] = values[i]; });
  q.parallel_for(range{8}, {left, right}, bump);
  q.ext_oneapi_submit_barrier();
  event polled = q.parallel_for(8, bump);
  while (polled.get_info<info::event::command_execution_status>() != info::event_command_status::complete) {}
  values[0] = out[7];

  buffer<int> token{1};
  for (int i = 0; i < 2; ++i)
    q.submit([&](handler &h) {
      accessor order{token, h};
      h.parallel_for(8, bump);
    });
  {
    host_accessor held{token};
    q.submit([&](handler &h) {
      accessor order{token, h};
      h.parallel_for(8, bump);
    });
    values[1] += 1;
  }
  event task = q.submit([&](handler &h) {
    accessor order{token, h};
    h.host_task([=] { values[2] += 1; });
  });
  queue other{property::queue::in_order()};
  other.parallel_for(range{8}, task, bump);
  other.parallel_for(8, bump).wait();
  std::cout << values[2];
}

SCENE(sharing_without_order) {
  NUMBERS(input, 8);
  NUMBERS(out, 17);
  std::vector<int> host(16, 1);
  for (int half = 0; half < 2; ++half)
    q.parallel_for(8, [=](id<1> i) {
      out[2 * i + half] = input[i];
      Atomic<>{out[16]} += 1;
    });
  q.copy(input, host.data(), 8);
  host[8] = input[3];
  q.wait();
}

SCENE(buffers_and_their_vectors) {
  std::vector<int> input(8), output(8);
  buffer in{input}, out{output};
  std::iota(input.begin(), input.end(), 0);
  const auto copy = [&](handler &h) {
    accessor from{in, h}, to{out, h};
    h.parallel_for(8, [=](id<1> i) { to[i] = from[i]; });
  };
  q.submit(copy);
  std::cout << input[2] << out.get_host_access()[2] << output[2];
  q.submit(copy);
  q.submit([&](handler &h) { h.update_host(accessor{out, h, read_only}); }).wait();
  std::cout << output[3];
}

SCENE(printing_a_device_pointer) {
  int *device = malloc_device<int>(4, q);
  std::cout << device;
  std::printf("%*d%% %s %p", 3, 1, "at", static_cast<void *>(device));
  free(device, q);
}

SCENE(reading_under_a_lock_in_sub_groups) {
  NUMBERS(state, 2);
  q.parallel_for(nd_range<1>{96, 96}, [=](nd_item<1> it) {
     const int best = reduce_over_group(it.get_sub_group(), int(it.get_local_id(0) / 64) * 9, maximum<>());
     Atomic<memory_order::acq_rel> lock{state[0]};
     while (lock.exchange(1) != 0) {
     }
     if (best > state[1])
       state[1] = best;
     lock.store(0);
   }).wait();
}

SCENE(written_by_library_code) {
  int *values = malloc_shared<int>(4, q);
  char *text = malloc_host<char>(8, q);
  double *parts = malloc_shared<double>(1, q);
  std::istringstream("0 0") >> values[0] >> values[1];
  std::sscanf("0", "%d", values + 2);
  std::snprintf(text, 8, "%d", 1234567);
  try {
    throw 1;
  } catch (int) {
    *parts = 0;
  }
  q.single_task([=] { values[3] = values[0] + values[1] + values[2] + text[6] + *parts; }).wait();
  free(values, q), free(text, q), free(parts, q);
}
