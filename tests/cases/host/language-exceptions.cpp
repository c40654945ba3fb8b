#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <typeinfo>

struct Noisy {
  const char *name;
  ~Noisy() { std::printf("~%s with %d uncaught\n", name, std::uncaught_exceptions()); }
};

struct Counted {
  static inline int alive = 0;
  int value;
  explicit Counted(int value) : value(value) { ++alive; }
  Counted(const Counted &other) : value(other.value) { ++alive; }
  ~Counted() { --alive; }
};

struct Left {
  int left = 1;
  virtual ~Left() = default;
};
struct Right {
  int right = 2;
  virtual ~Right() = default;
};
struct Shared {
  int shared = 3;
};
struct Both : Left, Right, virtual Shared {};

struct CatchesInside {
  ~CatchesInside() {
    try {
      Noisy inner{"inner"};
      throw 5;
    } catch (int value) {
      std::printf("caught %d while %d unwinds\n", value, std::uncaught_exceptions());
    }
  }
};

[[gnu::noinline]] void descend(int depth) {
  char frame[1000];
  std::snprintf(frame, sizeof frame, "depth %d", depth);
  if (depth == 0)
    throw std::runtime_error(frame);
  descend(depth - 1);
  std::puts(frame);
}

template <typename T> void classify(T thrown) {
  try {
    throw thrown;
  } catch (int value) {
    std::printf("int %d\n", value);
  } catch (double value) {
    std::printf("double %g\n", value);
  } catch (const char *text) {
    std::printf("text %s\n", text ? text : "null");
  } catch (Right *pointer) {
    std::printf("pointer to right %d\n", pointer->right);
  } catch (const Shared &base) {
    std::printf("virtual base %d\n", base.shared);
  } catch (Right copy) {
    std::printf("copy of right %d\n", copy.right);
  } catch (...) {
    std::puts("something else");
  }
}

void print_nested(const std::exception &error) {
  std::printf("nested: %s\n", error.what());
  try {
    std::rethrow_if_nested(error);
  } catch (const std::exception &inner) {
    print_nested(inner);
  }
}

int flaky(int attempt) {
  static int value = attempt < 2 ? throw attempt : attempt;
  return value;
}

int main() {
  try {
    Noisy first{"first"};
    CatchesInside second;
    try {
      Noisy third{"third"};
      descend(3);
    } catch (const std::logic_error &) {
      std::puts("wrong handler");
    }
  } catch (const std::exception &error) {
    std::printf("%s, %d uncaught\n", error.what(), std::uncaught_exceptions());
  }

  struct Derived : Left, Right {};
  Both both;
  classify(1), classify(2.5), classify("literal"), classify(nullptr), classify(&both), classify(both);
  classify(Derived()), classify('c');

  try {
    try {
      throw Counted(1);
    } catch (Counted &counted) {
      ++counted.value;
      try {
        throw;
      } catch (Counted &same) {
        std::printf("same object: %d\n", &same == &counted);
      }
      throw;
    }
  } catch (const Counted &counted) {
    std::printf("rethrown %d, %d alive\n", counted.value, Counted::alive);
  }

  std::exception_ptr kept;
  try {
    throw Counted(7);
  } catch (...) {
    kept = std::current_exception();
  }
  for (const std::exception_ptr &pointer : {kept, kept, std::make_exception_ptr(Counted(8))}) {
    try {
      std::rethrow_exception(pointer);
    } catch (const Counted &counted) {
      std::printf("kept %d, current %d\n", counted.value, std::current_exception() == pointer);
    }
  }
  std::printf("%d alive, then ", Counted::alive);
  kept = nullptr;
  std::printf("%d; none current: %d\n", Counted::alive, !std::current_exception());

  try {
    try {
      throw std::out_of_range("cause");
    } catch (...) {
      std::throw_with_nested(std::runtime_error("effect"));
    }
  } catch (const std::exception &error) {
    print_nested(error);
  }

  for (int attempt = 0; attempt < 4; ++attempt) {
    try {
      std::printf("static %d\n", flaky(attempt));
    } catch (int) {
      std::puts("static not yet");
    }
  }

  // The stack would run out if a handler did not get it back.
  int caught = 0;
  for (int round = 0; round < 2000; ++round) {
    try {
      descend(10);
    } catch (const std::runtime_error &) {
      ++caught;
    }
  }
  std::printf("%d caught\n", caught);
}
