// Ends in the way that its argument names. A comment marks the line that the message has to name.
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace physics {
template <typename T> struct Overheated {};
} // namespace physics

struct Noisy {
  ~Noisy() { std::puts("destroyed"); }
};

volatile int zero = 0;
int *volatile null_pointer;
void (*volatile null_function)();
void *volatile sink;

[[gnu::noinline]] int divide(int value) {
  return value / zero; // divide
}

// clang-format off
[[gnu::noinline]] int recurse_with_frames() { volatile char frame[4096]; frame[zero] = 1; return recurse_with_frames() + frame[zero]; } // deep-frames
[[gnu::noinline]] int recurse(int left) { return left == 0 ? 0 : recurse(left - 1) + zero; } // deep-calls
[[gnu::noinline]] void large_array() { char array[9 << 20]; array[zero] = 0; std::puts(array); } // large-array
// clang-format on

[[gnu::noinline]] void fail() {
  throw std::logic_error("too late"); // noexcept
}
[[gnu::noinline]] void promise_not_to_throw() noexcept { fail(); }

int main(int, char **argv) {
  const std::string mode = argv[1];
  std::printf("before");
  if (mode == "exit") {
    try {
      Noisy local;
      void (*volatile leave)(int) = std::exit;
      leave(259);
    } catch (...) {
      std::puts("caught");
    }
  }
  if (mode == "abort")
    std::abort(); // abort
  if (mode == "assert")
    assert(zero > 0); // assert
  if (mode == "divide")
    std::printf("%d", divide(1)); // caller
  if (mode == "wild")
    null_pointer[900000000] = 1; // wild
  if (mode == "null-write")
    null_pointer[2] = 1;
  if (mode == "null-call")
    null_function(); // null-call
  if (mode == "deep-frames")
    sink = reinterpret_cast<void *>(recurse_with_frames());
  if (mode == "deep-calls")
    zero = recurse(-1);
  if (mode == "deep-enough")
    zero = recurse(250000);
  if (mode == "large-array")
    large_array();
  if (mode == "throw")
    throw std::runtime_error("no luck"); // throw
  if (mode == "throw-own")
    throw physics::Overheated<std::vector<int>>(); // throw-own
  if (mode == "library")
    zero = std::stoi(mode); // library
  if (mode == "noexcept")
    promise_not_to_throw();
  while (mode == "memory")
    sink = new char[64 << 20]; // memory
  while (mode == "malloc")
    sink = std::malloc(64 << 20); // malloc
  if (mode == "thread")
    std::thread([] {}).join(); // thread
  if (mode == "async")
    std::async(std::launch::async, [] {}).get(); // async
  if (mode == "deadlock") {
    std::promise<int> never;
    never.get_future().wait(); // deadlock
  }
}
