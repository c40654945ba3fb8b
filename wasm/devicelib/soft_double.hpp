// IEEE 754 binary64 in integer arithmetic, rounded to nearest even, for devices that have no double. Floating-point
// values come and go as their bit patterns. The device link stores these beside kernels that use double, and
// engine/ir/passes/soften-doubles.ts calls them.
#pragma once

#include <cstdint>

extern "C" {
std::uint64_t __syclpad_f64_add(std::uint64_t a, std::uint64_t b);
std::uint64_t __syclpad_f64_mul(std::uint64_t a, std::uint64_t b);
std::uint64_t __syclpad_f64_div(std::uint64_t a, std::uint64_t b);
std::uint64_t __syclpad_f64_fma(std::uint64_t a, std::uint64_t b, std::uint64_t c);
std::uint64_t __syclpad_f64_sqrt(std::uint64_t a);
std::uint64_t __syclpad_f64_floor(std::uint64_t a);
std::uint64_t __syclpad_f64_ceil(std::uint64_t a);
std::uint64_t __syclpad_f64_trunc(std::uint64_t a);
std::uint64_t __syclpad_f64_rint(std::uint64_t a);

// 1 if equal, 2 if a is greater, 4 if a is less, 8 if unordered: the bits of LLVM's fcmp predicates.
std::uint32_t __syclpad_f64_compare(std::uint64_t a, std::uint64_t b);

std::uint64_t __syclpad_f64_from_f32(std::uint32_t a);
std::uint64_t __syclpad_f64_from_i64(std::int64_t a);
std::uint64_t __syclpad_f64_from_u64(std::uint64_t a);
std::uint32_t __syclpad_f64_to_f32(std::uint64_t a);

// These round towards zero, and saturate.
std::int64_t __syclpad_f64_to_i64(std::uint64_t a);
std::uint64_t __syclpad_f64_to_u64(std::uint64_t a);
}
