// What generated code calls, on the device and on the host alike.
#pragma once

#include <sycl/sycl.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

inline u32 bits_of(float x) { return __builtin_bit_cast(u32, x); }
inline u64 bits_of(double x) { return __builtin_bit_cast(u64, x); }

// Every float in a variable is tame: its magnitude is at least 2 and below 2^17. Taming folds the exponent and keeps
// all the other bits, but for the sign of a zero, which WGSL does not promise.
inline float tame(float x) { return __builtin_bit_cast(float, (bits_of(x == 0 ? 1 : x) & 0x87ffffff) | 1u << 30); }
inline double tame(double x) {
  return __builtin_bit_cast(double, (bits_of(x == 0 ? 1 : x) & 0x80ffffffffffffff) | 1ull << 62);
}

// In an expression of its own, a product may not be fused with a sum.
template <typename T> T rounded_product(T x, T y) { return x * y; }

template <typename T> bool can_divide(T x, T y) { return y != 0 && (x != std::numeric_limits<T>::min() || y != T(-1)); }
template <typename T> T quotient(T x, T y) { return can_divide(x, y) ? x / y : x; }
template <typename T> T modulo(T x, T y) { return can_divide(x, y) ? x % y : x; }

// The optimiser makes intrinsics of these.
template <typename T> T magnitude(T x) { return x < 0 ? T(0 - std::make_unsigned_t<T>(x)) : x; }
template <typename T> T byte_swapped(T x) { return __builtin_bswap64(x) >> (64 - 8 * sizeof(T)); }
template <typename T> T sum_or_first(T x, T y) { return __builtin_add_overflow(x, y, &y) ? x : y; }
template <typename T> T difference_or_first(T x, T y) { return __builtin_sub_overflow(x, y, &y) ? x : y; }
template <typename T> T product_or_first(T x, T y) { return __builtin_mul_overflow(x, y, &y) ? x : y; }

constexpr auto global_space = sycl::access::address_space::global_space;
constexpr auto local_space = sycl::access::address_space::local_space;
constexpr auto generic_space = sycl::access::address_space::generic_space;

template <sycl::access::address_space Space, typename T> auto atomic(T &object) {
  return sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device, Space>(object);
}

template <typename Atomic> void multiply_by_exchange(Atomic object, u32 factor) {
  u32 seen = object.load();
  while (!object.compare_exchange_strong(seen, seen * factor)) {
  }
}
