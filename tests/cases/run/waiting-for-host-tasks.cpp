// The host waits for host tasks by the means of plain C++, and never through their queue or events.
#include <sycl/sycl.hpp>

#include <future>
#include <thread>

using namespace std::chrono_literals;

int main() {
  sycl::queue q{sycl::property::queue::in_order()};
  int *count = sycl::malloc_shared<int>(1, q);
  *count = 0;
  const auto count_and_then = [&](auto task) {
    q.single_task([=] { ++*count; });
    q.submit([&](sycl::handler &h) { h.host_task(task); });
  };

  std::promise<int> first, second;
  count_and_then([&] { first.set_value(*count); });
  std::cout << first.get_future().get();

  count_and_then([&] { second.set_value(*count); });
  std::future<int> soon = second.get_future();
  while (soon.wait_for(1ms) != std::future_status::ready) {
  }
  std::cout << soon.get();

  std::atomic<int> seen = 0;
  count_and_then([&] { seen = *count; });
  while (seen != 3)
    std::this_thread::sleep_for(1ms);
  count_and_then([&] { seen = *count; });
  while (seen != 4)
    std::this_thread::yield();
  std::cout << seen;

  // The other way round: the task waits for the host, which takes its time.
  std::promise<void> release;
  count_and_then([&] { release.get_future().wait(); });
  std::this_thread::sleep_for(20ms);
  release.set_value();
  q.wait();

  std::promise<void> never;
  std::cout << *count << (never.get_future().wait_for(1ms) == std::future_status::timeout) << '\n';
  sycl::free(count, q);
}
