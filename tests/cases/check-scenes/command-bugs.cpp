// Mistakes between commands, and between a command and the host.
#include "scene.hpp"

SCENE(copy_counted_twice) {
  std::vector<int> values(64);
  int *device = malloc_device<int>(16, q);
  q.copy(values.data(), device, 16 * sizeof(int)).wait(); // expect: out-of-bounds
  q.fill(device + 8, 1, 9).wait(); // expect: out-of-bounds
  free(device, q);
}

SCENE(host_past_the_end) {
  NUMBERS(values, 8);
  std::cout << values[8]; // expect: out-of-bounds
  buffer<int, 2> grid{range{2, 3}};
  host_accessor cells{grid};
  for (int column = 0; column <= 3; ++column)
    cells[0][column] = 1; // expect: out-of-bounds
}

SCENE(freed_and_used_again) {
  int *values = malloc_shared<int>(8, q), copy[8];
  free(values, q); // expect: use-after-free
  NUMBERS(successor, 8);
  std::cout << values[0] + successor[0]; // expect: use-after-free
  q.memcpy(copy, values, sizeof copy).wait(); // expect: use-after-free
  free(values, q); // expect: use-after-free
}

SCENE(freed_while_in_use) {
  int *values = malloc_device<int>(8, q);
  NUMBERS(out, 8);
  q.fill(values, 1, 8).wait();
  q.parallel_for(8, [=](id<1> i) { out[i] = values[i]; }); // expect: use-after-free
  free(values, q); // expect: use-after-free
  std::cout << out[0];
}

SCENE(upload_not_awaited) {
  std::vector<int> values(8, 1);
  int *device = malloc_device<int>(8, q);
  q.memcpy(device, values.data(), 32); // expect: missing-dependency
  q.parallel_for(8, [=](id<1> i) { device[i] *= 2; }).wait(); // expect: missing-dependency
  free(device, q);
}

SCENE(download_not_ordered) {
  std::vector<int> values(8);
  int *device = malloc_device<int>(8, q);
  q.parallel_for(8, [=](id<1> i) { device[i] = i; }); // expect: missing-dependency
  q.submit([&](handler &h) {
    h.memcpy(values.data(), device, 32); // expect: missing-dependency
  }).wait();
  free(device, q);
}

SCENE(one_reader_of_three_forgotten) {
  NUMBERS(input, 8);
  NUMBERS(out, 3);
  event first = q.single_task([=] { out[0] = input[2]; });
  q.single_task([=] { out[1] = input[2]; }); // expect: missing-dependency
  event third = q.single_task([=] { out[2] = input[2]; });
  q.parallel_for(range{8}, {first, third}, [=](id<1> i) { input[i] = -1; }); // expect: missing-dependency
  q.wait();
}

SCENE(two_in_order_queues) {
  queue first{property::queue::in_order()}, second{property::queue::in_order()};
  NUMBERS(values, 8);
  first.parallel_for(8, [=](id<1> i) { values[i] += 1; }); // expect: missing-dependency
  second.parallel_for(8, [=](id<1> i) { values[i] *= 2; }); // expect: missing-dependency
  first.wait();
  second.wait();
}

SCENE(host_task_not_ordered) {
  int *values = malloc_shared<int>(8, q);
  q.submit([&](handler &h) { h.host_task([=] { values[0] = 5; }); }); // expect: missing-dependency
  q.single_task([=] { values[1] = values[0] + 1; }); // expect: missing-dependency
  q.wait();
  free(values, q);
}

SCENE(copies_through_the_host) {
  std::vector<int> staging(8);
  NUMBERS(from, 8);
  NUMBERS(to, 8);
  q.copy(from, staging.data(), 8); // expect: missing-dependency
  q.copy(staging.data(), to, 8); // expect: missing-dependency
  q.wait();
}

SCENE(never_waits_at_all) {
  NUMBERS(values, 8);
  q.parallel_for(8, [=](id<1> i) { values[i] = 1; }); // expect: missing-wait
  std::cout << std::accumulate(values, values + 8, 0); // expect: missing-wait
}

SCENE(waits_for_the_wrong_event) {
  NUMBERS(a, 8);
  NUMBERS(b, 8);
  q.parallel_for(8, [=](id<1> i) { a[i] = 8 - i; }); // expect: missing-wait
  q.parallel_for(8, [=](id<1> i) { b[i] = 1; }).wait();
  std::sort(a, a + 8); // expect: missing-wait
  q.wait();
}

SCENE(library_calls_read_results) {
  Numbers<char> text(q, 8);
  char *letters = text.data, copy[8];
  q.parallel_for(8, [=](id<1> i) { letters[i] = i < 7 ? 'a' : 0; }); // expect: missing-wait
  std::memcpy(copy, letters, 8); // expect: missing-wait
  std::cout << letters; // expect: missing-wait
  std::printf("%s", letters); // expect: missing-wait
  std::fwrite(letters, 1, 7, stdout); // expect: missing-wait
  q.wait();
}

SCENE(input_changed_under_a_kernel) {
  NUMBERS(input, 8);
  NUMBERS(out, 8);
  q.parallel_for(8, [=](id<1> i) { out[i] = input[i]; }); // expect: missing-wait
  input[3] = 0; // expect: missing-wait
  q.wait();
}

SCENE(download_not_awaited) {
  NUMBERS(values, 8);
  int result = 0;
  q.memcpy(&result, values + 3, sizeof result); // expect: missing-wait
  std::cout << result; // expect: missing-wait
}

SCENE(source_reused_during_upload) {
  std::vector<int> source(8, 1);
  NUMBERS(values, 8);
  q.copy(source.data(), values, 8); // expect: missing-wait
  std::fill(source.begin(), source.end(), 2); // expect: missing-wait
  q.wait();
}

SCENE(host_task_not_awaited) {
  NUMBERS(values, 1);
  q.submit([&](handler &h) { h.host_task([=] { *values = 5; }); }); // expect: missing-wait
  std::cout << *values; // expect: missing-wait
  q.wait();
}

SCENE(vector_of_a_live_buffer) {
  std::vector<int> values(8);
  buffer held{values};
  q.submit([&](handler &h) {
    accessor out{held, h, write_only};
    h.parallel_for(8, [=](id<1> i) { out[i] = i; }); // expect: missing-wait
  }).wait();
  std::cout << values[3]; // expect: missing-wait
}

SCENE(host_fills_device_memory) {
  int *device = malloc_device<int>(8, q);
  std::memset(device, 0, 16); // expect: host-access-to-device-memory
  std::iota(device + 4, device + 8, 0); // expect: host-access-to-device-memory
  q.parallel_for(8, [=](id<1> i) { device[i] += 1; }).wait();
  std::vector<int> copy(device, device + 8); // expect: host-access-to-device-memory
  free(device, q);
}

SCENE(two_host_accessors) {
  buffer<int> values{8};
  auto first = values.get_host_access(write_only); // expect: deadlock
  auto second = values.get_host_access(read_only); // expect: deadlock
}

SCENE(never_freed) {
  for (int i = 0; i < 3; ++i)
    malloc_device<int>(8, q); // expect: leak
}
