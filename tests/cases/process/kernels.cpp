// Runs the kernels that its argument names. A comment marks the line that a message has to name.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using shared_flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;

// Every work-item runs once, however the range is cut up, and every launch sees the one before it.
void many(sycl::queue &queue, int *data) {
  for (int size : {1, 31, 33, 4097, 100003})
    queue.parallel_for(size, [=](sycl::id<1> i) { data[i] += 1; });
  for (int launch = 0; launch < 1000; ++launch)
    queue.single_task([=] { data[0] = (data[0] * 31 + launch) % 10007; });
  queue.wait();
  long long sum = 0;
  for (int i = 1; i < 100100; ++i)
    sum += data[i];
  std::printf("%d %lld\n", data[0], sum);
}

// Threads that shared a stack or a workspace would mix up their groups.
void groups(sycl::queue &queue, int *data) {
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> tile(16384, handler);
    handler.parallel_for(sycl::nd_range<1>(64 * 1024, 1024), [=](sycl::nd_item<1> item) {
      const int local = item.get_local_id(0), global = item.get_global_id(0);
      int own[16];
      for (int i = 0; i < 16; ++i)
        own[(i + data[global]) % 16] = global;
      tile[local * 16] = own[local % 16];
      sycl::group_barrier(item.get_group());
      data[global] = tile[(1023 - local) * 16] + own[global % 16];
    });
  });
  queue.wait();
  int wrong = 0;
  for (int i = 0; i < 64 * 1024; ++i)
    wrong += data[i] != i / 1024 * 2048 + 1023;
  std::printf("%d wrong\n", wrong);
}

// All read one address, with no race, and each keeps another value across the barrier.
void tickets(sycl::queue &queue, int *data) {
  queue.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> item) {
    sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device> lock(data[8]);
    while (lock.exchange(1) != 0) {
    }
    const int ticket = data[9]++;
    lock.store(0);
    sycl::group_barrier(item.get_group());
    data[ticket] += 1;
  });
  queue.wait();
  for (int i = 0; i < 8; ++i)
    std::printf("%d", data[i]);
}

int main(int, char **argv) {
  const std::string mode = argv[1];
  sycl::queue queue{sycl::property::queue::in_order()};
  void *volatile ballast = nullptr;
  for (int count = 0; mode == "high" && count < 6; ++count)
    ballast = std::malloc(512 << 20);
  int *data = sycl::malloc_shared<int>(mode == "high" ? 1 << 24 : 1 << 17, queue);
  queue.fill(data, 0, 1 << 17).wait();

  if (mode == "high")
    std::printf("%d\n", ballast && reinterpret_cast<std::uintptr_t>(data) > 3u << 30);
  if (mode == "many" || mode == "high")
    many(queue, data);
  if (mode == "groups")
    groups(queue, data);
  if (mode == "tickets")
    tickets(queue, data);
  if (mode == "handshake" || mode == "spin") {
    queue.single_task([=] {
      while (shared_flag(data[0]).load() == 0) {
      }
      data[1] = 7;
    });
    std::puts("submitted");
    if (mode == "handshake")
      shared_flag(data[0]).store(1);
    queue.wait();
    std::printf("%d\n", data[1]);
  }
  while (mode == "usm")
    ballast = sycl::malloc_device(256 << 20, queue); // usm
  while (mode == "small-usm")
    ballast = sycl::malloc_shared(1, queue); // small-usm
  for (std::vector<sycl::buffer<char>> buffers; mode == "buffers";)
    buffers.emplace_back(256 << 20).get_host_access(); // buffers
  for (std::vector<sycl::queue> queues; mode == "queues";)
    queues.emplace_back(queue.get_context(), queue.get_device()); // queues
  if (mode == "commands") {
    queue.submit([](sycl::handler &handler) { handler.host_task([] {}); });
    for (;;)
      queue.memset(data, 0, 4); // commands
  }
  if (mode == "wild")
    queue.parallel_for(4096, [=](sycl::id<1> i) {
      const unsigned index = i == 4000 ? 900000000 : 0;
      data[index + i] = 1; // wild
    });
  if (mode == "private")
    queue.single_task([=] { // private
      int large[3 << 20];
      for (int i = 0; i < 3 << 20; ++i)
        large[i] = data[i % 8] + i;
      data[0] = large[data[1]];
    });
  queue.wait();
}
