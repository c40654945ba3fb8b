// Programs written for DPC++ use these without including them.
#pragma once

// libc++ would also bring in std::queue, and `queue` would be ambiguous in the many programs that use both namespaces;
// std::stack would clash with their own names. With these guards set, both wait for a program's own #include.
#if __cplusplus <= 202002L
#pragma push_macro("_LIBCPP_QUEUE")
#pragma push_macro("_LIBCPP___FWD_QUEUE_H")
#pragma push_macro("_LIBCPP_STACK")
#pragma push_macro("_LIBCPP___FWD_STACK_H")
#define _LIBCPP_QUEUE
#define _LIBCPP___FWD_QUEUE_H
#define _LIBCPP_STACK
#define _LIBCPP___FWD_STACK_H
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <format>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include <strings.h>
#include <sys/stat.h>
#include <sys/types.h>

// glibc has this, and WASI does not.
#ifndef MAXFLOAT
#define MAXFLOAT FLT_MAX
#endif

#if __cplusplus <= 202002L
#pragma pop_macro("_LIBCPP_QUEUE")
#pragma pop_macro("_LIBCPP___FWD_QUEUE_H")
#pragma pop_macro("_LIBCPP_STACK")
#pragma pop_macro("_LIBCPP___FWD_STACK_H")
#endif
