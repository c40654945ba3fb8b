#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>
#include <unistd.h>

volatile std::sig_atomic_t signalled;
thread_local int per_thread = 5;

int main() {
  const auto print_some = [] {
    for (int count = 0; count < 3; ++count)
      std::printf("%d ", std::rand());
    for (int count = 0; count < 1000; ++count)
      std::rand();
    std::printf("%ld\n", random());
  };
  print_some();
  for (unsigned seed : {0u, 42u, 2147483647u, 4000000000u}) {
    std::srand(seed);
    print_some();
    std::printf("%d\n", rand_r(&seed));
  }
  srand48(7);
  std::printf("%.6f\n", drand48());

  std::printf("%.3Lf ", 1.0L / 8);
  std::cout << 2.5L << '\n';

  errno = 0;
  std::strtol("99999999999999999999", nullptr, 10);
  std::printf("range error: %d\n", errno == ERANGE);

  std::signal(SIGINT, [](int number) { signalled = number; });
  std::raise(SIGINT);
  std::printf("signalled: %d, has an id: %d\n", signalled == SIGINT, getpid() > 0);

  using namespace std::chrono;
  const auto start = steady_clock::now();
  std::this_thread::sleep_for(20ms);
  std::printf("slept: %d\n", steady_clock::now() - start >= 20ms);
  for (const std::clock_t before = std::clock(); std::clock() == before;) {
  }
  std::printf("after 2020: %d\n", std::time(nullptr) > 1600000000);

  std::mutex mutex;
  std::atomic<int> counter{1};
  const std::lock_guard<std::mutex> lock(mutex);
  std::random_device entropy;
  std::printf("%d %d, varies: %d\n", ++counter, ++per_thread, entropy() != entropy() || entropy() != entropy());
}
