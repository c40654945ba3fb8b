// Many small programs in one build: the first argument names the one to run.
#pragma once

#include <sycl/sycl.hpp>

#include <cstring>
#include <iostream>
#include <map>
#include <numeric>
#include <sstream>
#include <vector>

using namespace sycl;

inline std::map<std::string, void (*)(queue &)> scenes;

#define SCENE(name)                                                                                                    \
  void name(queue &);                                                                                                  \
  const bool has_##name = scenes.emplace(#name, name).second;                                                          \
  void name(queue &q)

// Shared USM that holds 0, 1, 2...
template <typename T = int> struct Numbers {
  Numbers(queue &q, int count) : q(q), data(malloc_shared<T>(count, q)) { std::iota(data, data + count, T()); }
  ~Numbers() { free(data, q); }
  queue &q;
  T *data;
};

#define NUMBERS(name, count) Numbers name##_owner(q, count); int *name = name##_owner.data

template <memory_order Order = memory_order::relaxed, memory_scope Scope = memory_scope::device>
using Atomic = atomic_ref<int, Order, Scope>;

int main(int, char **arguments) {
  queue q;
  scenes.at(arguments[1])(q);
}
