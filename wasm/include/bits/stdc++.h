// libstdc++'s header for the whole standard library.
#pragma once

#include <sycl/detail/standard_headers.hpp>

#include <any>
#include <cassert>
#include <charconv>
#include <cinttypes>
#include <condition_variable>
#include <cstdarg>
#include <deque>
#include <filesystem>
#include <forward_list>
#include <future>
#include <queue>
#include <random>
#include <regex>
#include <shared_mutex>
#include <stack>
#include <thread>
#include <typeindex>
#include <unordered_set>
#include <valarray>

#if __cplusplus >= 202002L
#include <bit>
#include <concepts>
#include <numbers>
#include <ranges>
#endif
